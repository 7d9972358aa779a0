package agreement

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/test/harness/testtool"
)

// testCase is one kind of constraint, read from testdata.
type testCase struct {
	Name string `json:"name"`
	// Field is the schema of spec.v, Spec is that of spec, and Root is that of the whole object.
	Field *model.Props `json:"field"`
	Spec  *model.Props `json:"spec"`
	Root  *model.Props `json:"root"`
	// Rule is short for a CEL rule on the schema.
	Rule         string                                      `json:"rule"`
	Subresources *apiextensionsv1.CustomResourceSubresources `json:"subresources"`
	// Valid and Invalid hold values at the schema's level.
	Valid   []any `json:"valid"`
	Invalid []any `json:"invalid"`
	// Message must be in CUE's error for the first invalid value.
	Message string `json:"message"`
	// Untranslated is part of the reason for which the rule must be listed.
	Untranslated string `json:"untranslated"`
	// JSONSchema is "misses" when it takes invalid values, and "rough" when it can also refuse valid ones.
	JSONSchema string `json:"jsonSchema"`
}

func readCases(tb testing.TB) (all []testCase) {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.yaml")
	must(tb, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(tb, err)
		text, err = yaml.YAMLToJSONStrict(text)
		must(tb, err)
		var cases []testCase
		// This decoder keeps integers whole, as the server's does.
		if unknown, err := strictjson.UnmarshalStrict(text, &cases); err != nil || len(unknown) > 0 {
			tb.Fatalf("%s: %v %v", path, err, unknown)
		}
		for _, c := range cases {
			c.Name = strings.TrimSuffix(filepath.Base(path), ".yaml") + "/" + cmp.Or(c.Name, c.Rule)
			all = append(all, c)
		}
	}
	return all
}

func mustJSON(tb testing.TB, value any) []byte {
	tb.Helper()
	text, err := json.Marshal(value)
	must(tb, err)
	return text
}

func (c testCase) crd(number int) *apiextensionsv1.CustomResourceDefinition {
	schema := cmp.Or(c.Field, c.Spec, c.Root).DeepCopy()
	if c.Rule != "" {
		schema.XValidations = append(schema.XValidations, apiextensionsv1.ValidationRule{Rule: c.Rule})
	}
	if c.Field != nil {
		schema = &model.Props{Type: "object", Properties: map[string]model.Props{"v": *schema}}
	}
	if c.Root == nil {
		schema = &model.Props{Type: "object", Properties: map[string]model.Props{"spec": *schema}}
	}
	group := fmt.Sprintf("case%d.example.com", number)
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: "widgets." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group, Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget", Plural: "widgets"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true, Subresources: c.Subresources,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: schema},
			}},
		},
	}
}

func (c testCase) object(number int, value any) map[string]any {
	object := map[string]any{"apiVersion": fmt.Sprintf("case%d.example.com/v1", number), "kind": "Widget", "metadata": map[string]any{"name": "a"}}
	switch {
	case c.Field != nil:
		object["spec"] = map[string]any{"v": value}
	case c.Spec != nil:
		object["spec"] = value
	default:
		maps.Copy(object, value.(map[string]any))
	}
	return object
}

func TestEachKindOfConstraint(t *testing.T) {
	for number, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if len(c.Valid) == 0 || len(c.Invalid) == 0 {
				t.Fatal("a case needs a valid and an invalid value")
			}
			crd := mustJSON(t, c.crd(number))
			output, judges := generate(t, testtool.WriteFile(t, "crd.json", crd))
			if notes := output.Notes.Error(); (notes == "") != (c.Untranslated == "") || !strings.Contains(notes, c.Untranslated) {
				t.Errorf("untranslated rules: got %q, want %q", notes, c.Untranslated)
			}
			j := judges[0]
			j.cueMayAccept, j.roughJSONSchema = c.Untranslated != "", c.JSONSchema == "rough"
			jsonSchemaSeesAll := c.JSONSchema == "" && !strings.Contains(string(crd), "x-kubernetes-validations")

			var starts []map[string]any
			for _, value := range c.Valid {
				starts = append(starts, c.object(number, value))
				if o := j.compare(t, c.object(number, value)); o.server.err != nil {
					t.Errorf("the server refuses the valid %s: %v", mustJSON(t, value), o.server.err)
				}
			}
			for i, value := range c.Invalid {
				switch o := j.compare(t, c.object(number, value)); {
				case o.server.err == nil:
					t.Errorf("the server takes the invalid %s", mustJSON(t, value))
				case jsonSchemaSeesAll && o.jsonSchema == nil:
					t.Errorf("JSON Schema takes the invalid %s", mustJSON(t, value))
				case i == 0 && c.Message != "" && !strings.Contains(fmt.Sprint(o.cue), c.Message):
					t.Errorf("CUE's error lacks %q:\n%v", c.Message, o.cue)
				}
			}
			if !testing.Short() {
				j.walk(t, 120, starts, append(c.Valid, c.Invalid...))
			}
		})
	}
}
