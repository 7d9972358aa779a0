package agreement

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"wrought.dev/wrought/internal/cuegen"
	"wrought.dev/wrought/internal/cuegen/gosource"
	"wrought.dev/wrought/test/harness/testtool"
)

var widgetAPI = []string{"./testdata/api/v1", "./testdata/api/v2"}

func TestGoTypes(t *testing.T) {
	testtool.Slow(t)
	output, judges := generate(t, widgetAPI...)
	if len(output.Notes) > 0 {
		t.Errorf("untranslated: %v", output.Notes)
	}
	v1 := judges[slices.IndexFunc(judges, func(j *judge) bool { return j.version.Name == "v1" })]
	v1.roughJSONSchema = true // byName counts its entries
	var starts []map[string]any
	for _, c := range []struct{ name, valid, invalid string }{
		{"Quantity", `size: 1Gi`, `size: 1GB`},
		{"IntOrString", `port: http`, `port: 1.5`},
		{"Duration, which the CRD leaves unchecked", `timeout: soon`, `timeout: 5`},
		{"Time", `at: "2024-01-01T00:00:00Z"`, `at: today`},
		{"bytes", `data: YQ==`, `data: a`},
		{"float", `ratio: 0.5`, `ratio: half`},
		{"JSON", `any: [1, {a: b}]`, `anything: 1`},
		{"RawExtension", `object: {apiVersion: v1, kind: Pod, a: 1}`, `object: {a: 1}`},
		{"an imported struct", `selector: {matchExpressions: [{key: a, operator: Exists}]}`, `selector: {matchExpressions: [{key: a}]}`},
		{"an imported map", `needs: {cpu: 1}`, `needs: {cpu: much}`},
		{"two types of one name", `{ports: [{containerPort: 80}], own: {label: a}}`, `own: {containerPort: 80}`},
		{"the rule of an inlined type", `{min: 1, max: 1}`, `{min: 2, max: 1}`},
		{"the rule of a scalar type", `name: user`, `name: root`},
		{"the rule of a type in a list", `names: [user]`, `names: [user, root]`},
		{"a field narrows the length", `short: abc`, `short: abcd`},
		{"a field adds a pattern", `short: a`, `short: b`},
		{"the type's pattern still holds", `short: ba`, `short: a1`},
		{"a field adds a rule", `short: aa`, `short: ab`},
		{"a field narrows a list", `names: [a, b]`, `names: [a, b, c]`},
		{"a field makes a list a set", `names: [a]`, `names: [a, a]`},
		{"the server knows no key types", `byName: {NOT_A_NAME: low}`, `byName: {a: middle}`},
		{"a default on a named type", `level: null`, `level: middle`},
		{"a field's enum beside its type's", `other: high`, `other: none`},
		{"a field adds a rule to a struct", `floor: {min: 1}`, `floor: {max: 1}`},
		{"AtMostOneOf", `{size: 1, port: null}`, `{size: 1, port: 1}`},
		{"ExactlyOneOf", `source: {path: a}`, `source: {path: a, url: b}`},
		{"AtLeastOneOf", `source: {url: a, digest: b}`, `source: {url: a}`},
	} {
		for spec, wantValid := range map[string]bool{c.valid: true, c.invalid: false} {
			var decoded map[string]any
			must(t, utilyaml.Unmarshal([]byte(spec), &decoded))
			object := v1.envelope()
			object["spec"] = decoded
			if err := v1.compare(t, object).server.err; (err == nil) != wantValid {
				t.Errorf("%s: the server's verdict on %s is %v", c.name, spec, err)
			}
			if wantValid {
				starts = append(starts, object)
			}
		}
	}
	v1.walk(t, 600, starts, nil)
	for _, j := range judges {
		j.walk(t, 300, nil, nil)
	}
}

func TestEveryRuleOfTheProjectsOwnAPITranslates(t *testing.T) {
	testtool.Slow(t)
	output, judges := generate(t, filepath.Join(testtool.Root(), "schemas"))
	if len(output.Notes) > 0 {
		t.Errorf("untranslated: %v", output.Notes)
	}
	for _, j := range judges {
		start := j.envelope()
		start["spec"] = map[string]any{"instance": map[string]any{"id": "a"}}
		if valid, _ := j.walk(t, 1000, []map[string]any{start, start}, nil); valid == 0 {
			t.Error("no random object was valid")
		}
	}
}

func TestCRDsEqualControllerGens(t *testing.T) {
	testtool.Slow(t)
	for _, c := range []struct {
		packages []string
		options  gosource.Options
	}{
		{packages: widgetAPI},
		{packages: widgetAPI, options: gosource.Options{EmbeddedObjectMeta: true}},
		{packages: []string{filepath.Join(testtool.Root(), "schemas")}},
	} {
		dir, packages := t.TempDir(), c.packages
		args := []string{
			fmt.Sprintf("crd:allowDangerousTypes=true,omitToolVersion=true,generateEmbeddedObjectMeta=%t", c.options.EmbeddedObjectMeta),
			"output:dir=" + dir,
		}
		for _, pkg := range packages {
			args = append(args, "paths="+pkg)
		}
		testtool.Run(t, testtool.Built(t, "controller-gen"), args...)
		entries, err := os.ReadDir(dir)
		if err != nil || len(entries) != 1 {
			t.Fatalf("controller-gen wrote %v: %v", entries, err)
		}
		want, err := os.ReadFile(filepath.Join(dir, entries[0].Name()))
		must(t, err)

		output, err := cuegen.Generate(t.Context(), packages, cuegen.Options{Options: c.options})
		must(t, err)
		_, got, _ := bytes.Cut(output.Files["crd/"+entries[0].Name()], []byte("\n"))
		if diff := cmp.Diff(string(want), string(got)); diff != "" {
			t.Errorf("%v: %s", packages, diff)
		}
	}
}
