package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// addResource builds a version's schema and adds what the server checks on every resource.
func (b *builder) addResource(resource Resource, version apiextensionsv1.CustomResourceDefinitionVersion) {
	spec := resource.CRD.Spec
	props := *version.Schema.OpenAPIV3Schema
	props.Type, props.XEmbeddedResource = string(Object), false
	s := b.unnamed(&props, unnamedMetadata{resource.Schemas[version.Name]}, scope{served: true})

	exactly := func(value string) *Schema { return text(Constraint{Enum, "[" + strconv.Quote(value) + "]"}) }
	s.lead(
		&Field{Name: "apiVersion", Required: true, Schema: exactly(spec.Group + "/" + version.Name)},
		&Field{Name: "kind", Required: true, Schema: exactly(spec.Names.Kind)},
		&Field{Name: "metadata", Required: true, Schema: b.builtin("ObjectMeta", b.objectMeta)},
	)
	if version.Subresources != nil && version.Subresources.Scale != nil {
		s.limitReplicas(version.Subresources.Scale.SpecReplicasPath)
	}
	b.addRoot(spec.Names.Kind, s, resource.CRD)
}

// unnamedMetadata keeps a root's own metadata schema, which lead replaces, out of the named types.
type unnamedMetadata struct{ Origin }

func (u unnamedMetadata) Field(name string) Origin {
	if name == "metadata" {
		return unnamedPlace{u.Origin.Field(name)}
	}
	return u.Origin.Field(name)
}

type unnamedPlace struct{ Origin }

func (unnamedPlace) Named(*Props) *Named { return nil }

func (b *builder) addEmbeddedMetadata(s *Schema) {
	s.lead(
		&Field{Name: "apiVersion", Required: true, Schema: text(Constraint{Pattern, `^[^/]*(/[^/]*)?$`}, Constraint{MinLength, "1"})},
		&Field{Name: "kind", Required: true, Schema: text(Constraint{Pattern, `^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$`}, Constraint{MaxLength, "63"})},
		&Field{Name: "metadata", Schema: b.builtin("EmbeddedObjectMeta", b.embeddedObjectMeta)},
	)
}

// lead puts the server's own fields first, narrowed by whatever the author declared for them.
func (s *Schema) lead(fields ...*Field) {
	for _, field := range fields {
		if declared := s.Field(field.Name); declared != nil {
			field.Required = field.Required || declared.Required
			field.Schema = field.Schema.narrowedBy(declared.Schema)
			s.Fields = slices.DeleteFunc(s.Fields, func(f *Field) bool { return f == declared })
		}
	}
	s.Fields = slices.Concat(fields, s.Fields)
}

func (s *Schema) narrowedBy(declared *Schema) *Schema {
	narrow := *s
	if declared.Doc != "" {
		narrow.Doc = declared.Doc
	}
	narrow.Props, narrow.Default = declared.Props, declared.Default
	narrow.Constraints = slices.Concat(s.Constraints, declared.Constraints)
	narrow.Choices = slices.Concat(s.Choices, declared.Choices)
	narrow.Rules = slices.Concat(s.Rules, declared.Rules)
	narrow.Fields = slices.Clone(s.Fields)
	for i, field := range s.Fields {
		if inner := declared.Field(field.Name); inner != nil {
			narrowField := *field
			narrowField.Required = field.Required || inner.Required && field.GeneratedFrom == ""
			narrowField.Schema = field.Schema.narrowedBy(inner.Schema)
			narrow.Fields[i], narrow.Type = &narrowField, nil
		}
	}
	if s.Element != nil && declared.Element != nil {
		narrow.Element, narrow.Type = s.Element.narrowedBy(declared.Element), nil
	}
	return &narrow
}

// limitReplicas adds the range that the scale subresource puts on the field at a path such as .spec.replicas.
func (s *Schema) limitReplicas(path string) {
	limit := &Schema{Constraints: []Constraint{{Minimum, "0"}, {Maximum, strconv.Itoa(math.MaxInt32)}}}
	for _, name := range slices.Backward(strings.Split(strings.TrimPrefix(path, "."), ".")) {
		limit = &Schema{Fields: []*Field{{Name: name, Schema: limit}}}
	}
	s.Choices = append(s.Choices, Choice{AllOf, []*Schema{limit}})
}
