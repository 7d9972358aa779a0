package values_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/test/harness/testtool"
)

func read(t *testing.T, name, content string) *values.Values {
	t.Helper()
	v, err := values.Read([]string{testtool.WriteFile(t, name, []byte(content))}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := values.Tree{"installCRD": false, "pools": values.Tree{"a": values.Tree{"text": "é\nb\n", "list": []any{int64(-1), "2027-01-02", "0089"}}}}
	for name, content := range map[string]string{
		"plain.yaml":   "values:\n  installCRD: false\n  pools:\n    a:\n      text: |\n        é\n        b\n      list: [-1, 2027-01-02, 0089]\n",
		"marked.YML":   "# A comment.\n---\nvalues:\n  machines:\n    # none yet\n  installCRD: False # why\n  pools: {a: {text: \"é\\nb\\n\", list: [-1, '2027-01-02', '0089']}}\n...\n---\n",
		"anchors.yaml": "shared: &a {text: other, list: [-1, 2027-01-02, 0089]}\nx-b: &b {list: []}\nvalues:\n  installCRD: false\n  pools:\n    a:\n      <<: [*a, *b]\n      text: \"é\\nb\\n\"\n",
		"plain.json":   "{\n\t\"$schema\": \"x\", // a comment\n\t\"values\": {\"installCRD\": false\n\t, \"pools\": {\"a\": {\"text\": \"\\u00e9\\nb\\n\", \"list\": [-1, \"2027-01-02\", \"0089\"]}}}\n}",
		"data.cue":     "package main\n\nvalues: installCRD: false\nvalues: pools: a: list: [-1, \"2027-01-02\", \"0089\"]\nvalues: pools: a: text: \"\"\"\n\té\n\tb\n\n\t\"\"\"\n",
		"program.cue":  "import \"strings\"\n\nhelper: 1\n_lines: [\"é\", \"b\", \"\"]\nvalues: {\n\tinstallCRD: *false | bool\n\tpools: a: {text: strings.Join(_lines, \"\\n\"), list: [-helper, \"2027-01-02\", \"0089\"], optional?: 1}\n}\n",
	} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		if err != nil {
			t.Fatal(err)
		}
		for form, saved := range map[string]string{"plain": content, "BOM": "\uFEFF" + content, "CRLF": strings.ReplaceAll(content, "\n", "\r\n"), "CR": strings.ReplaceAll(content, "\n", "\r"), "UTF-16": utf16} {
			v := read(t, name, saved)
			if diff := cmp.Diff(want, v.Tree); diff != "" || len(v.Findings(nil)) > 0 {
				t.Errorf("%s, %s: %v\n%s", name, form, v.Findings(nil), diff)
			}
		}
	}
}

func TestEmptyFilesHoldNothing(t *testing.T) {
	for _, file := range [][2]string{{"a.yaml", ""}, {"a.yaml", "# soon\n"}, {"a.yaml", "---\n"}, {"a.yaml", "values:\n"}, {"a.json", ""}, {"a.json", "{}"}, {"a.cue", "// soon\n"}} {
		if v := read(t, file[0], file[1]); len(v.Tree) > 0 || len(v.Findings(nil)) > 0 {
			t.Errorf("%q: %v, %v", file, v.Tree, v.Findings(nil))
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	laughs := "x-0: &a0 [a]\n"
	for i := range 20 {
		laughs += fmt.Sprintf("x-%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for _, c := range []struct{ name, content, want string }{
		{"a.yaml", "values: " + nested(100), "limit of 64 levels"},
		{"a.json", `{"values": ` + nested(100) + "}", "limit of 64 levels"},
		{"a.cue", "_a: 1\nvalues: " + nested(100), "limit of 64 levels"},
		{"a.yaml", "values: " + nested(1_000_000), "exceeded max depth"},
		{"a.json", nested(1_000_000), "nest"},
		{"a.yaml", laughs, "aliases expand to far more"},
	} {
		if findings := read(t, c.name, c.content).Findings(nil); len(findings) != 1 || !strings.Contains(findings[0].Message, c.want) {
			t.Errorf("%s: got %.300v, want %q", c.name, findings, c.want)
		}
	}

	huge := testtool.WriteFile(t, "huge.yaml", nil)
	if err := os.Truncate(huge, document.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := values.Read([]string{huge}, nil); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}
