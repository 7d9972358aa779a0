// Package crdfile reads CRDs from YAML or JSON files, for APIs whose Go source is not at hand.
package crdfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Read returns every CRD in the files, and a warning for each file that has
// none. Other objects are passed over, so an operator's whole install manifest will do.
func Read(files []File) (*model.Source, error) {
	source := &model.Source{}
	var findings model.Findings
	for _, given := range files {
		f := &file{path: given.Path, text: given.Text}
		f.readDocuments()
		if len(f.resources)+len(f.findings) == 0 {
			source.Warnings = append(source.Warnings, model.Finding{Position: model.Position{File: f.path}, Message: "passed over: it holds no CustomResourceDefinition"})
		}
		source.Resources = append(source.Resources, f.resources...)
		findings = append(findings, f.findings...)
	}
	// The order of the files must not change the output.
	slices.SortStableFunc(source.Resources, func(a, b model.Resource) int { return strings.Compare(a.CRD.Name, b.CRD.Name) })
	return source, findings.Err()
}

type file struct {
	path      string
	text      []byte
	resources []model.Resource
	findings  model.Findings
}

// readDocuments splits and parses the file as kubectl does, with YAML 1.1's booleans.
func (f *file) readDocuments() {
	documents := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(f.text)))
	for rest, linesAbove := f.text, 0; ; {
		text, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			f.report(model.Position{File: f.path}, "%v", err)
			return
		}
		separator, after, _ := bytes.Cut(rest, bytes.TrimSuffix(text, []byte("\n")))
		source := newSource(f.path, text, linesAbove+bytes.Count(separator, []byte("\n")))
		linesAbove += bytes.Count(rest[:len(rest)-len(after)], []byte("\n"))
		rest = after

		object := text
		// YAML parsers refuse some of JSON's escapes.
		if !json.Valid(text) {
			if object, err = yaml.YAMLToJSONStrict(text); err != nil {
				_, err = yaml.YAMLToJSONStrict(source.inPlace())
				f.report(model.Position{File: f.path}, "%v", err)
				return
			}
		}
		f.readObject(object, place{source: source})
	}
}

func (f *file) readObject(object []byte, at place) {
	var header struct {
		metav1.TypeMeta
		Items []json.RawMessage `json:"items"`
	}
	if json.Unmarshal(object, &header) != nil {
		return // not a Kubernetes object
	}
	switch {
	case strings.HasSuffix(header.Kind, "List"):
		for i, item := range header.Items {
			f.readObject(item, at.below("items", strconv.Itoa(i)))
		}
	case header.Kind != "CustomResourceDefinition":
	case header.APIVersion != apiextensionsv1.SchemeGroupVersion.String():
		f.report(at.Position("apiVersion"), "servers take CRDs only as %s, not %q", apiextensionsv1.SchemeGroupVersion, header.APIVersion)
	default:
		f.readCRD(object, at)
	}
}

func (f *file) readCRD(object []byte, at place) {
	if nestsTooDeep(object) {
		f.report(at.Position(""), "the CRD nests more than %d levels deep", maxNesting)
		return
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	unknown, err := strictjson.UnmarshalStrict(object, crd)
	if err != nil {
		f.report(at.Position(""), "%v", err)
		return
	}
	for _, err := range unknown {
		var field strictjson.FieldError
		if errors.As(err, &field) {
			path := strings.FieldsFunc(field.FieldPath(), func(r rune) bool { return strings.ContainsRune(".[]", r) })
			f.report(at.below(path...).Position(""), "%v", err)
		}
	}

	// A CRD read from a cluster carries state that must not be applied to another.
	delete(crd.Annotations, "kubectl.kubernetes.io/last-applied-configuration")
	crd.ObjectMeta = metav1.ObjectMeta{Name: crd.Name, Labels: crd.Labels, Annotations: crd.Annotations}
	stored := crd.Status.StoredVersions
	crd.Status = apiextensionsv1.CustomResourceDefinitionStatus{}

	resource := model.Resource{
		CRD:            crd,
		StoredVersions: stored,
		Schemas:        map[string]model.Origin{},
		Locate:         func(path []string) model.Position { return at.below(path...).Position("") },
	}
	for i, version := range crd.Spec.Versions {
		schema := at.below("spec", "versions", strconv.Itoa(i), "schema", "openAPIV3Schema")
		schema.words = []string{crd.Spec.Names.Kind}
		resource.Schemas[version.Name] = schema
	}
	f.resources = append(f.resources, resource)
}

// maxNesting bounds the cost of decoding a schema, which grows with its size times its depth.
const maxNesting = 200

func nestsTooDeep(object []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(object))
	for depth := 0; depth <= maxNesting; {
		switch token, err := decoder.Token(); {
		case err != nil:
			return false
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
	return true
}

func (f *file) report(position model.Position, format string, args ...any) {
	f.findings = append(f.findings, model.Finding{Position: position, Message: fmt.Sprintf(format, args...)})
}
