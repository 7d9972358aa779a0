// Package jsonschemaout writes a root type as a JSON Schema (draft 2020-12) for editors and validators.
package jsonschemaout

import (
	"encoding/json"
	"slices"

	"github.com/invopop/jsonschema"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"wrought.dev/wrought/internal/cuegen/model"
)

// File returns the schema of one root, with a definition for each named type below it.
func File(root model.Root) ([]byte, error) {
	document := unnamed(root.Schema)
	document.Version, document.Comments = jsonschema.Version, model.Notice
	document.Definitions = jsonschema.Definitions{}
	for _, t := range root.Schema.Reachable() {
		document.Definitions[nameOf(t)] = unnamed(t.Schema)
	}
	text, err := json.MarshalIndent(document, "", "  ")
	return append(text, '\n'), err
}

// nameOf can drop a twin's suffix, because one file never holds both forms of a type.
func nameOf(t *model.Type) string {
	if t.Twin != nil {
		return t.Twin.Name
	}
	return t.Name
}

// place writes the schema of a field, an item or a map's values.
func place(s *model.Schema, nullable bool) *jsonschema.Schema {
	var out *jsonschema.Schema
	if s.Type == nil {
		out = unnamed(s)
	} else {
		out = &jsonschema.Schema{Ref: "#/$defs/" + nameOf(s.Type)}
		constrain(out, s.Added(), s)
		annotate(out, s.Added())
		if s.Title != s.Type.Schema.Title {
			out.Title = s.Title
		}
		if s.Doc != s.Type.Schema.Doc {
			out.Description = s.Doc
		}
	}
	switch {
	case nullable:
		title, description := out.Title, out.Description
		out.Title, out.Description = "", ""
		out = &jsonschema.Schema{Title: title, Description: description, AnyOf: []*jsonschema.Schema{out, nullType()}}
	case s.Kind == model.Any:
		out.AllOf = append(out.AllOf, notNull())
	}
	out.Default = s.Default
	return out
}

func nullType() *jsonschema.Schema { return &jsonschema.Schema{Type: "null"} }

func notNull() *jsonschema.Schema { return &jsonschema.Schema{Not: nullType()} }

func unnamed(s *model.Schema) *jsonschema.Schema {
	out := &jsonschema.Schema{Type: string(s.Kind), Title: s.Title, Description: s.Doc}
	switch {
	case s.Kind == model.IntOrString:
		out.Type, out.Extras = "", map[string]any{"type": []model.Kind{model.Integer, model.String}}
	case s.Kind == model.Array:
		out.Items = place(s.Element, s.Element.NullInList())
	case s.IsMap():
		out.AdditionalProperties = place(s.Element, s.Element.NullInMap())
		if s.Key != nil {
			out.PropertyNames = place(s.Key, false)
		}
	case s.IsStruct() && !s.Open:
		out.AdditionalProperties = jsonschema.FalseSchema
	}
	if s.Extensions != "" {
		out.PatternProperties = map[string]*jsonschema.Schema{s.Extensions: jsonschema.TrueSchema}
	}
	for _, f := range s.Fields {
		setProperty(out, f.Name, place(f.Schema, f.AcceptsNull()))
		if f.MustBeWritten() {
			out.Required = append(out.Required, f.Name)
		}
		if f.GeneratedFrom != "" {
			out.AnyOf = []*jsonschema.Schema{notEmpty(f.Name), notEmpty(f.GeneratedFrom)}
		}
	}
	constrain(out, s, s)
	annotate(out, s)
	if s.Kind == model.Integer {
		limitInteger(out, slices.Contains(s.Constraints, model.Constraint{Keyword: model.Format, Value: "int32"}))
	}
	return out
}

// annotate records the checks on a document that no validator runs. A document
// has no CRD, so this is where a later release finds them.
func annotate(out *jsonschema.Schema, s *model.Schema) {
	if s.Served {
		return
	}
	if out.Extras == nil {
		out.Extras = map[string]any{}
	}
	var rules []apiextensionsv1.ValidationRule
	for _, rule := range s.Rules {
		rules = append(rules, rule.ValidationRule)
	}
	if len(rules) > 0 {
		out.Extras["x-kubernetes-validations"] = rules
	}
	if len(s.ListKeys) > 0 {
		out.Extras["x-kubernetes-list-map-keys"] = s.ListKeys
	}
}

func notEmpty(field string) *jsonschema.Schema {
	out := &jsonschema.Schema{Required: []string{field}}
	setProperty(out, field, &jsonschema.Schema{Type: "string", MinLength: new(uint64(1))})
	return out
}

func setProperty(out *jsonschema.Schema, name string, property *jsonschema.Schema) {
	if out.Properties == nil {
		out.Properties = jsonschema.NewProperties()
	}
	out.Properties.Set(name, property)
}
