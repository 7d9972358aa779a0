package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

func readYAML(file string, text []byte) document.Document { return document.YAML(file, text, nil) }

func TestEachFormatGivesTheSameTreeWithItsOwnPositions(t *testing.T) {
	want := map[string]any{"a.b": map[string]any{"list": []any{int64(1), document.Numeral("24.10"), "x", true, nil}}}
	for name, c := range map[string]struct {
		read      func(string, []byte) document.Document
		text      string
		key, item string
	}{
		"YAML": {readYAML, "a.b:\n  list: [1, 24.10, x, True, ~]\n", "f:2:3", "f:2:13"},
		"JSON": {document.JSON, "{\"a.b\": { // why\n\"list\": [1, 24.10, \"x\", true, null,]}}", "f:2:1", "f:2:13"},
		"CUE":  {document.CUE, "\"a.b\": {}\n\"a.b\": list: [1, 24.10, \"x\", true, null]\n", "f:2:8", "f:2:18"},
		"a JSON stream": {func(file string, text []byte) document.Document {
			roots, broken := document.JSONStream(file, text)
			return document.Document{Root: roots[1], Findings: broken}
		}, "{}\n{\"a.b\": {\"list\": [1, 24.10, \"x\", true, null]}}", "f:2:10", "f:2:22"},
	} {
		read := c.read("f", []byte(c.text))
		if diff := cmp.Diff(want, read.Root.Data()); diff != "" || read.Findings != nil {
			t.Fatalf("%s: %v\n%s", name, read.Findings, diff)
		}
		item, exact := read.Root.Nearest(finding.Path{"a.b", "list", "1"})
		if key := read.Root.Get("a.b", "list").KeyAt(); !exact || item.At.String() != c.item || key.String() != c.key {
			t.Errorf("%s: the key is at %s and the item at %s", name, key, item.At)
		}
	}
}

func TestAKeyIsFoundTwiceInAMapOfAnySize(t *testing.T) {
	for _, size := range []int{1, 32, 33, 100} {
		var text strings.Builder
		for i := range size {
			fmt.Fprintf(&text, "k%d: 1\n", i)
		}
		fmt.Fprintf(&text, "k0: 2\nk%d: 2\n", size-1)
		found := readYAML("f", []byte(text.String())).Findings
		if len(found) != 2 || found[0].Code != finding.Duplicate || found[0].Other.Line != 1 || found[1].Other.Line != size {
			t.Errorf("%d keys: got %v", size, found)
		}
	}
}

func TestAnAliasIsACopy(t *testing.T) {
	root := readYAML("f", []byte("a: &a {x: 1, y: 2}\nb: *a\nc: {<<: *a, y: 3}\n")).Root
	root.Take("a", "x")
	if got, want := root.Fingerprint(), `{"a"{"y"2},"b"{"x"1,"y"2},"c"{"x"1,"y"3}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABrokenDocumentCostsAStreamOnlyItself(t *testing.T) {
	var got []string
	for _, chunk := range document.SplitYAML("f", []byte("a: 1\n---\nb: *hunter2\n---\n&all [*all]\n---\nc: 1\nc: 2\n")) {
		roots, broken := chunk.Read()
		for _, root := range roots {
			got = append(got, fmt.Sprint(root.At.Line, " ", root.Fingerprint()))
		}
		for _, found := range broken {
			got = append(got, fmt.Sprint(found.Line, " ", found.Code))
		}
	}
	if diff := cmp.Diff([]string{`1 {"a"1}`, "3 syntax", "5 limit", `7 {"c"1,"c"2}`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONThatBreaksOffKeepsItsWholeObjects(t *testing.T) {
	roots, broken := document.JSONStream("f", []byte(`{"items": [{"a": 1},`+"\n"+`{"b": }`))
	if len(roots) != 1 || roots[0].Fingerprint() != `{"items"[""{"a"1}]}` || len(broken) != 1 || broken[0].Position.String() != "f:2:7" {
		t.Errorf("got %d values and %v", len(roots), broken)
	}
}
