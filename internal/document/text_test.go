package document

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestWhatIsNotUTF8IsRefusedWithItsCause(t *testing.T) {
	for content, want := range map[string]string{
		"a: 1\nb: Z\xfcrich\n":                 "f:2: a character is not UTF-8, but perhaps Latin-1",
		"a: 1\r\n\r\nb: Z\xfcrich":             "f:3: a character is not UTF-8",
		"a: 1\rb: Z\xfcrich\r":                 "f:2: a character is not UTF-8",
		"\uFEFFa: 1\nb: Z\xfcrich\n":           "f:2: a character is not UTF-8",
		"a\x00:\x00":                           "f:1: a zero byte",
		"PK\x03\x04\x14\x00":                   "f: a spreadsheet's own format",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00": "f: a spreadsheet's own format",
	} {
		if _, err := Read("f", strings.NewReader(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestAYAMLErrorIsAtTheLineOfTheMistake(t *testing.T) {
	for _, c := range []struct{ before, mistake, want string }{
		{"a:\n", "\tb: 1\n", "a tab indents this line"},
		{"a:\n  b: 1\n\n", "\tc: 1\n", "a tab indents this line"},
		{"a:\n  b: |\n    text\n", "  \tmore\n", "a tab indents this line"},
		{"a: '*hunter2' # *hunter2\n", "b: *hunter2\n", "unknown anchor;"},
		{"a: 1\n", "b: *hunter2\n" + strings.Repeat("#\n", 2000), "unknown anchor;"},
		{"a:\n  b:\n    c: 1\n    d: 1\n", "   e: 1\n", "did not find expected key"},
		{"a: 1\n", "b: \"hunter2\n", "found unexpected end of stream"},
		{"a: 1\n", "b: hunter\x1b2\n", "control characters are not allowed"},
		{"a: 1\n", "b: @hunter2\n", "a text starts with @"},
		{"a: 1\n", "b: {c: 1}\u00a0\n", "did not find expected key; this line has a no-break space"},
	} {
		for _, padding := range []int{0, 500} {
			filler := strings.Repeat("z: 1\n", padding)
			source := []byte(filler + c.before + c.mistake + filler)
			wantLine := padding + strings.Count(c.before, "\n") + 1
			line, cause := yamlSyntaxError(source, yaml.Unmarshal(source, &yaml.Node{}))
			if got, want := fmt.Sprint(line, ": ", cause), fmt.Sprint(wantLine, ": ", c.want); !strings.HasPrefix(got, want) || strings.Contains(got, "hunter") {
				t.Errorf("%.30q: got %s, want %s", c.mistake, got, want)
			}
		}
	}
}
