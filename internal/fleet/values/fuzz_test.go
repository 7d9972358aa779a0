package values

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"unicode/utf8"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cuejson "cuelang.org/go/encoding/json"
	cueyaml "cuelang.org/go/encoding/yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// fuzz holds a reader to the one that Timoni uses: where both take a file, they
// give the same values. Each finding must be in the file.
func fuzz(f *testing.F, name string, peer func(*cue.Context, []byte) cue.Value, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		if !utf8.Valid(source) || bytes.Contains(source, []byte("@extern")) {
			t.Skip("document.Read refuses the first, and the second reads other files")
		}
		read := newFile(name)
		read.text = source
		read.decode()
		v := &Values{Tree: Tree{}, origins: map[Part]*file{}, files: []*file{read}}
		v.join(read)
		v.checkConstraints()
		for _, found := range v.Findings(finding.List{{Place: finding.Place{Field: finding.Path{Machines, "a", "instance", "id"}}}}) {
			if found.Line > len(source)+1 || found.File != name && found.Message != "" {
				t.Errorf("%v is not in the file", found)
			}
		}

		// No field takes a Numeral, and CUE's parser needs a lone CR changed.
		if len(read.findings) > 0 || len(read.values) == 0 || hasNumeral(read.values) || bytes.ContainsRune(source, '\r') {
			return
		}
		values := peer(cuecontext.New(), source).LookupPath(cue.ParsePath("values"))
		theirs, err := values.MarshalJSON()
		if err != nil || !values.Exists() {
			return
		}
		ours, err := json.Marshal(read.values)
		if err != nil {
			t.Fatal(err)
		}
		emptySection := cmpopts.IgnoreMapEntries(func(_ string, value any) bool { return value == nil })
		if diff := cmp.Diff(decoded(t, theirs), decoded(t, ours), emptySection); diff != "" {
			t.Errorf("-CUE +ours:\n%s", diff)
		}
	})
}

func decoded(t *testing.T, text []byte) (value any) {
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func hasNumeral(value any) (found bool) {
	switch value := value.(type) {
	case Tree:
		for _, child := range value {
			found = found || hasNumeral(child)
		}
	case []any:
		return slices.ContainsFunc(value, hasNumeral)
	case document.Numeral:
		return true
	}
	return found
}

func FuzzYAML(f *testing.F) {
	fuzz(f, "a.yaml", func(ctx *cue.Context, source []byte) cue.Value {
		syntax, err := cueyaml.Extract("a.yaml", source)
		if err != nil {
			return cue.Value{}
		}
		return ctx.BuildFile(syntax)
	},
		"values:\n  machines:\n    a:\n      instance: {id: a, tags: [1, true, ~, '2', 0089]}\n",
		"x-a: &a {b: 1, c: 2}\nvalues:\n  pools:\n    p:\n      <<: [*a, {d: 2027-01-02}]\n      c: |\n        text\n",
		"values: &a [*a]", "values:\n\ta: *b\n---\n? [a]\n: !!binary 0x1f", "values: {a:b, 1: \"\\e\"}",
	)
}

func FuzzJSON(f *testing.F) {
	fuzz(f, "a.json", func(ctx *cue.Context, source []byte) cue.Value {
		syntax, err := cuejson.Extract("a.json", source)
		if err != nil {
			return cue.Value{}
		}
		return ctx.BuildExpr(syntax)
	},
		`{"values": {"machines": {"a": {"instance": {"id": "\u00e9\n\/\ud83d\ude00", "tags": [-1, true, null]}}}}}`,
		`{"values": {"a": 1.5e3, "a": 01}} // a comment`, `[{"values" "x"}`, `{"values": {"a": "b": "c"}}`,
	)
}

func FuzzCUE(f *testing.F) {
	fuzz(f, "a.cue", func(ctx *cue.Context, source []byte) cue.Value { return ctx.CompileBytes(source) },
		"package a\nvalues: machines: a: instance: {id: #\"a\"#, tags: [-1, true]}\nvalues: partOf: \"\"\"\n\ta\n\t\"\"\"\n",
		"_n: 2\nvalues: machines: {[N=string]: instance: id: N, a: {}, b?: close({}), \"c\\(_n)\": {}}\n",
		"values: {a: *1 | int, b: 'x'}\n_c: [for k, v in values.machines {k}]",
	)
}
