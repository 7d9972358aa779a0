package changes

import (
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/write"
)

func TestOnlyWhatDiffersIsPrinted(t *testing.T) {
	var grouper Grouper
	for _, name := range []string{"a", "b"} {
		before := map[string]any{"data": "one\ntwo\nfi\n", "keys": []any{"x", "y"}, "order": []any{"x", "y"}, "userData": "secret of " + name}
		after := map[string]any{"data": "one\nfi\n2\nfi\n", "keys": []any{"y", "z"}, "order": []any{"y", "x"}, "userData": "new secret of " + name}
		for _, change := range write.Compare(before, after) {
			grouper.Add("machines", name, FieldOf("", change))
		}
	}
	var text strings.Builder
	out := term.NewWriter(&text)
	for _, group := range grouper.Groups() {
		group.Print(out)
	}
	const want = `~ change 2 machines: a, b
    - data, line 2: "two"
    + data, line 3: "2"
    + data, line 4: "fi"
    - keys[0]: "x"
    + keys[1]: "z"
    ~ order: ["x","y"] → ["y","x"]
    ~ userData: (not shown)
`
	if err := out.Flush(); err != nil || text.String() != want {
		t.Errorf("got %v and\n%s", err, &text)
	}
}
