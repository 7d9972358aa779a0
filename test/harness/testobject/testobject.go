// Package testobject makes objects for the tests that need no cluster.
package testobject

import (
	"testing"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cluster/kube"
)

// Parse returns an object of a kind. The YAML needs no apiVersion or kind.
func Parse(tb testing.TB, kind kube.Kind, text string) *kube.Object {
	tb.Helper()
	object := new(kube.Object)
	if err := object.UnmarshalJSON([]byte(JSON(tb, text))); err != nil {
		tb.Fatal(err)
	}
	object.APIVersion, object.Kind = kind.APIVersion(), kind.Kind
	return object
}

// JSON converts YAML.
func JSON(tb testing.TB, text string) string {
	tb.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}
