package compat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

// jsonSchema has the keywords that cuegen writes for a document. Any other is refused, so that none is overlooked.
type jsonSchema struct {
	Version     string                 `json:"$schema"`
	Comment     string                 `json:"$comment"`
	Definitions map[string]*jsonSchema `json:"$defs"`
	Ref         string                 `json:"$ref"`

	Title, Description                  string
	Type                                any
	Properties, PatternProperties       map[string]jsonSchema
	Required                            []string
	AdditionalProperties, PropertyNames *jsonSchema
	Items, Not                          *jsonSchema
	AllOf, AnyOf, OneOf                 []jsonSchema
	Enum                                []any
	Pattern                             string
	UniqueItems                         bool
	Minimum, Maximum, MultipleOf        json.Number
	ExclusiveMinimum, ExclusiveMaximum  json.Number
	MinLength, MaxLength                json.Number
	MinItems, MaxItems                  json.Number
	MinProperties, MaxProperties        json.Number

	Rules    []apiextensionsv1.ValidationRule `json:"x-kubernetes-validations"`
	ListKeys []string                         `json:"x-kubernetes-list-map-keys"`

	// isFalse is set for the schema false, which takes nothing.
	isFalse bool
}

func (j *jsonSchema) UnmarshalJSON(text []byte) error {
	if word := string(text); word == "true" || word == "false" {
		j.isFalse = word == "false"
		return nil
	}
	type keywords jsonSchema
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	return decoder.Decode((*keywords)(j))
}

// parseJSONSchema undoes jsonschemaout for a document.
func parseJSONSchema(text []byte) (*model.Schema, error) {
	var root jsonSchema
	if err := json.Unmarshal(text, &root); err != nil {
		return nil, err
	}
	r := &jsonSchemaReader{definitions: root.Definitions, read: map[string]*model.Schema{}}
	schema := r.schema(&root)
	for pattern := range root.PatternProperties {
		_, err := regexp.Compile(pattern)
		schema.Extensions, r.err = pattern, errors.Join(r.err, err)
	}
	return schema, r.err
}

type jsonSchemaReader struct {
	definitions map[string]*jsonSchema
	// read holds nil for a definition that is being read.
	read map[string]*model.Schema
	err  error
}

func (r *jsonSchemaReader) definition(ref string) *model.Schema {
	name := strings.TrimPrefix(ref, "#/$defs/")
	if _, started := r.read[name]; !started && r.definitions[name] != nil {
		r.read[name] = nil
		r.read[name] = r.schema(r.definitions[name])
	}
	if r.read[name] == nil {
		r.err = fmt.Errorf("$ref %q is missing or refers to itself", ref)
		return &model.Schema{}
	}
	return r.read[name]
}

func (r *jsonSchemaReader) schema(j *jsonSchema) *model.Schema {
	var s model.Schema
	switch {
	case len(j.AnyOf) == 2 && j.AnyOf[1].Type == "null":
		s = *r.schema(&j.AnyOf[0])
		s.Nullable = true
	case j.Ref != "":
		s = *r.definition(j.Ref)
		r.addChecks(&s, j)
	default:
		s = r.shape(j)
		r.addChecks(&s, j)
	}
	s.Title, s.Doc = cmp.Or(j.Title, s.Title), cmp.Or(j.Description, s.Doc)
	return &s
}

func (r *jsonSchemaReader) shape(j *jsonSchema) (s model.Schema) {
	switch kind := j.Type.(type) {
	case string:
		s.Kind = model.Kind(kind)
	case []any:
		s.Kind = model.IntOrString
	}
	switch values := j.AdditionalProperties; {
	case j.Items != nil:
		s.Element = r.schema(j.Items)
	case values == nil:
		s.Open = true
	case !values.isFalse:
		s.Element = r.schema(values)
	}
	if j.PropertyNames != nil {
		s.Key = r.schema(j.PropertyNames)
	}
	for _, name := range slices.Sorted(maps.Keys(j.Properties)) {
		s.Fields = append(s.Fields, &model.Field{Name: name, Required: slices.Contains(j.Required, name), Schema: r.schema(new(j.Properties[name]))})
	}
	return s
}

// addChecks appends to copies, since s may share its lists with a definition.
func (r *jsonSchemaReader) addChecks(s *model.Schema, j *jsonSchema) {
	s.Constraints, s.ListKeys = slices.Concat(s.Constraints, j.constraints()), slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.ListKeys, j.ListKeys))))
	for _, rule := range j.Rules {
		s.Rules = append(slices.Clip(s.Rules), model.Rule{ValidationRule: rule})
	}
	choose := func(keyword model.Keyword, branches ...jsonSchema) {
		choice := model.Choice{Keyword: keyword}
		for _, branch := range branches {
			choice.Branches = append(choice.Branches, r.schema(&branch))
		}
		if len(branches) > 0 {
			s.Choices = append(slices.Clip(s.Choices), choice)
		}
	}
	choose(model.AnyOf, j.AnyOf...)
	choose(model.OneOf, j.OneOf...)
	if j.Not != nil && j.Not.Type != "null" {
		choose(model.Not, *j.Not)
	}
	for _, branch := range j.AllOf {
		if len(branch.Properties) > 0 || branch.Items != nil {
			choose(model.AllOf, branch)
		} else {
			r.addChecks(s, &branch)
		}
	}
	s.Constraints = withFormats(s.Constraints)
}

func (j *jsonSchema) constraints() (all []model.Constraint) {
	add := func(keyword model.Keyword, value string) {
		if value != "" {
			all = append(all, model.Constraint{Keyword: keyword, Value: value})
		}
	}
	if len(j.Enum) > 0 {
		add(model.Enum, model.JSON(j.Enum))
	}
	if j.UniqueItems {
		add(model.UniqueItems, "true")
	}
	add(model.Pattern, j.Pattern)
	numbers := map[model.Keyword]json.Number{
		model.Minimum: j.Minimum, model.ExclusiveMinimum: j.ExclusiveMinimum, model.MultipleOf: j.MultipleOf,
		model.Maximum: j.Maximum, model.ExclusiveMaximum: j.ExclusiveMaximum,
		model.MinLength: j.MinLength, model.MaxLength: j.MaxLength, model.MinItems: j.MinItems, model.MaxItems: j.MaxItems,
		model.MinProperties: j.MinProperties, model.MaxProperties: j.MaxProperties,
	}
	for _, keyword := range slices.Sorted(maps.Keys(numbers)) {
		// Every integer has the range of 64 bits.
		if n := string(numbers[keyword]); n != strconv.FormatInt(math.MinInt64, 10) && n != strconv.FormatInt(math.MaxInt64, 10) {
			add(keyword, n)
		}
	}
	return all
}

// withFormats gives back their names to the formats that were spelt out as patterns.
func withFormats(all []model.Constraint) []model.Constraint {
	for _, format := range formats.All {
		rest := slices.DeleteFunc(slices.Clone(all), func(c model.Constraint) bool {
			return c.Keyword == model.Pattern && slices.Contains(format.Patterns, c.Value)
		})
		if len(all)-len(rest) >= len(format.Patterns) {
			all = append(rest, model.Constraint{Keyword: model.Format, Value: format.Name})
		}
	}
	return all
}
