package validate

import (
	"testing"

	"wrought.dev/wrought/internal/fleet/values"
)

// Editors give the schema whole files, where Mend gives it only the values.
func TestTheSchemaTakesTheTopLevelKeysThatTheReaderDoes(t *testing.T) {
	c, err := loadChecker()
	if err != nil {
		t.Fatal(err)
	}
	for key, valid := range map[string]bool{"x-base": true, "$schema": true, "machines": false} {
		if err := c.root.Validate(values.Tree{"values": values.Tree{}, key: "a"}); (err == nil) != valid {
			t.Errorf("%s: got %v", key, err)
		}
	}
}
