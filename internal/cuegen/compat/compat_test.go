package compat

import (
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cuegen/crdfile"
	"wrought.dev/wrought/internal/cuegen/model"
)

func apiWith(t *testing.T, spec any) API {
	t.Helper()
	source, err := crdfile.Read([]crdfile.File{{Path: "crd.yaml", Text: fmt.Appendf(nil, `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  names: {kind: Widget}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}]
`, model.JSON(spec))}})
	if err != nil {
		t.Fatal(err)
	}
	return API{Resources: source.Resources}
}

// The random edits in agreement show that nothing harmful passes. These show what does pass, and the wording.
func TestEachKindOfChange(t *testing.T) {
	text, err := os.ReadFile("testdata/changes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name     string
		From, To any
		Want     []string
	}
	if err := yaml.UnmarshalStrict(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var got []string
			for _, change := range Compare(apiWith(t, c.From), apiWith(t, c.To)).Changes {
				got = append(got, fmt.Sprintf("%s: %s: %s", change.Field, change.Verdict, change.Detail))
			}
			if diff := cmp.Diff(c.Want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
