package validate

import "testing"

// Editors give the schema whole files, where Fields gives it only the values.
func TestTheSchemaTakesTheTopLevelKeysThatTheReaderDoes(t *testing.T) {
	c, err := loadChecker()
	if err != nil {
		t.Fatal(err)
	}
	for key, valid := range map[string]bool{"x-base": true, "$schema": true, "machines": false} {
		if err := c.root.Validate(tree{"values": tree{}, key: "a"}); (err == nil) != valid {
			t.Errorf("%s: got %v", key, err)
		}
	}
}
