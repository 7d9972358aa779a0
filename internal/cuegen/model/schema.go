// Package model is the one description of an API that every reader feeds and
// every emitter reads.
//
// A [Source] holds CRDs, which are the truth about what the server accepts.
// [Build] turns them into trees of [Schema] that also say what a CRD leaves
// implicit: the rules on object metadata, and which places share a named type.
package model

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Package is one version of one API group.
type Package struct {
	Group, Version string
	Roots          []Root
	// Types holds the roots' types first, then the others in order of first use.
	Types []*Type
}

// Root is a type that a whole file can be checked against.
type Root struct {
	*Type
	// CRD is nil for a document.
	CRD *apiextensionsv1.CustomResourceDefinition
}

// Type is a schema with a name.
type Type struct {
	// Name is unique within the package.
	Name string
	// Twin is set on the document form of a type that resources use too.
	Twin   *Type
	Schema *Schema

	named *Named
}

// Kind is the JSON type of a value.
type Kind string

// The kinds. Any is also the kind of every schema under allOf, anyOf, oneOf and not.
const (
	Any         Kind = ""
	Object      Kind = "object"
	Array       Kind = "array"
	String      Kind = "string"
	Integer     Kind = "integer"
	Number      Kind = "number"
	Boolean     Kind = "boolean"
	IntOrString Kind = "integer or string"
)

// Schema says everything about the value at one place.
type Schema struct {
	// Type is the named type that this schema equals or narrows, or nil.
	Type *Type
	// Props is the OpenAPI schema that this one was built from, if any.
	Props      *Props
	Kind       Kind
	Title, Doc string
	// Served is true where an API server drops nulls and fills in defaults
	// before it validates, and false under a document.
	Served   bool
	Nullable bool
	// Default is a decoded JSON value with the defaults below it filled in, or nil.
	Default any

	Fields []*Field
	// Open objects keep fields that they do not declare.
	Open bool
	// Extensions is a pattern for undeclared fields that may hold anything. Only a
	// document's root has one.
	Extensions string
	// Element describes the items of an array or the values of a map.
	Element *Schema
	// Key constrains the keys of a map.
	Key *Schema
	// ListKeys are the fields that tell the items of a map list apart.
	ListKeys []string

	Constraints []Constraint
	Choices     []Choice
	Rules       []Rule
}

// Field is a property of an object.
type Field struct {
	Name     string
	Required bool
	Schema   *Schema
	// GeneratedFrom names the sibling from which the server makes up a missing value.
	GeneratedFrom string
}

// Choice is an allOf, anyOf, oneOf or not.
type Choice struct {
	Keyword  Keyword
	Branches []*Schema
}

// Rule is a CEL rule.
type Rule struct {
	apiextensionsv1.ValidationRule
	// Origin is nil for the server's own rules on metadata.
	Origin Origin
}

// IsMap reports whether s is an object with free keys and one type of value.
func (s *Schema) IsMap() bool { return s.Kind == Object && s.Element != nil }

// IsStruct reports whether s is an object with fixed fields.
func (s *Schema) IsStruct() bool { return s.Kind == Object && s.Element == nil }

// IsScalar reports whether s can hold neither an object nor an array.
func (s *Schema) IsScalar() bool { return s.Kind != Object && s.Kind != Array && s.Kind != Any }

// Field returns the named field, or nil.
func (s *Schema) Field(name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

// KeepsNull reports whether null is a valid value in its own right. The server
// compares even a nullable null with the enum, and finds no match. It
// takes no null into an allOf.
func (s *Schema) KeepsNull() bool {
	_, hasEnum := s.Constraint(Enum)
	if s.Props != nil {
		hasEnum = len(s.Props.Enum) > 0
	}
	return s.Nullable && !hasEnum
}

// DropsNull reports whether the server replaces a null in an object with the
// default, or with nothing.
func (s *Schema) DropsNull() bool { return s.Served && !s.Nullable }

// NullInMap reports whether null may be written as the value under a map key or an optional field.
func (s *Schema) NullInMap() bool { return s.KeepsNull() || s.DropsNull() }

// NullInList reports whether null may be written where a value must remain.
func (s *Schema) NullInList() bool {
	return s.KeepsNull() || s.DropsNull() && s.Default != nil
}

// MustBeWritten reports whether a file that leaves the field out is refused.
func (f *Field) MustBeWritten() bool { return f.Required && f.Schema.Default == nil }

// AcceptsNull reports whether null may be written as the field's value.
func (f *Field) AcceptsNull() bool {
	if f.Required {
		return f.Schema.NullInList()
	}
	return f.Schema.NullInMap()
}

// Added returns the constraints, choices and rules that s adds to its named type.
func (s *Schema) Added() *Schema {
	if s.Type == nil {
		return s
	}
	base, added := s.Type.Schema, *s
	added.Constraints = without(s.Constraints, base.Constraints, func(a, b Constraint) bool { return a == b })
	added.Rules = without(s.Rules, base.Rules, sameRule)
	added.Choices = s.Choices[len(base.Choices):]
	return &added
}

func sameRule(a, b Rule) bool { return a.Rule == b.Rule && a.Message == b.Message }

func without[T any](all, unwanted []T, same func(a, b T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(a T) bool {
		return slices.ContainsFunc(unwanted, func(b T) bool { return same(a, b) })
	})
}

// WithDefaults returns a decoded JSON value with the defaults below s filled in.
func (s *Schema) WithDefaults(value any) any {
	switch value := value.(type) {
	case map[string]any:
		filled := maps.Clone(value)
		if s.Element != nil {
			for key, element := range value {
				filled[key] = s.Element.WithDefaults(element)
			}
		}
		for _, field := range s.Fields {
			if given, ok := value[field.Name]; ok {
				filled[field.Name] = field.Schema.WithDefaults(given)
			} else if field.Schema.Default != nil {
				filled[field.Name] = field.Schema.Default
			}
		}
		return filled
	case []any:
		filled := slices.Clone(value)
		if s.Element != nil {
			for i, element := range value {
				filled[i] = s.Element.WithDefaults(element)
			}
		}
		return filled
	}
	return value
}
