// Package crdout writes a CRD as YAML and as a CUE value.
package crdout

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"cuelang.org/go/cue/format"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// Manifest is a CRD as it is applied: decoded JSON, without the parts that a server fills in.
type Manifest struct {
	name   string
	object map[string]any
}

// NewManifest keeps every number as it was written.
func NewManifest(crd *apiextensionsv1.CustomResourceDefinition) (Manifest, error) {
	text, err := json.Marshal(crd)
	if err != nil {
		return Manifest{}, err
	}
	m := Manifest{name: crd.Name}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&m.object); err != nil {
		return Manifest{}, err
	}
	delete(m.object, "status")
	return m, nil
}

// YAML lays the CRD out as controller-gen does.
func (m Manifest) YAML() ([]byte, error) {
	text, err := yaml.Marshal(m.object)
	return append([]byte("# "+model.Notice+"\n---\n"), text...), err
}

// CUE writes a file of package crd that adds the CRD to the field resources.
func (m Manifest) CUE() ([]byte, error) {
	var file bytes.Buffer
	fmt.Fprintf(&file, "// %s\n\npackage crd\n\nresources: %s: ", model.Notice, cuetext.String(m.name))
	writeValue(&file, m.object, "\n")
	file.WriteByte('\n')
	return format.Source(file.Bytes())
}

// writeValue puts each field on a line, and each item too unless all are scalars.
func writeValue(file *bytes.Buffer, value any, newline string) {
	object, isObject := value.(map[string]any)
	list, _ := value.([]any)
	switch {
	case len(object) > 0:
		writeFields(file, object, newline)
	case isObject || !slices.ContainsFunc(list, isBlock):
		file.WriteString(cuetext.Literal(value).String())
	default:
		file.WriteString("[")
		for _, item := range list {
			file.WriteString(newline + "\t")
			writeValue(file, item, newline+"\t")
			file.WriteString(",")
		}
		file.WriteString(newline + "]")
	}
}

func isBlock(value any) bool {
	object, _ := value.(map[string]any)
	list, _ := value.([]any)
	return len(object) > 0 || slices.ContainsFunc(list, isBlock)
}

func writeFields(file *bytes.Buffer, object map[string]any, newline string) {
	file.WriteString("{")
	for _, name := range slices.Sorted(maps.Keys(object)) {
		label := name
		if !cuetext.IsPlain(name) {
			label = cuetext.String(name).String()
		}
		file.WriteString(newline + "\t" + label + ": ")
		writeValue(file, object[name], newline+"\t")
	}
	file.WriteString(newline + "}")
}
