package model

import (
	"bytes"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/json"
)

// Keyword is the JSON Schema name of a constraint or a choice.
type Keyword string

// The keywords.
const (
	Enum             Keyword = "enum"
	Format           Keyword = "format"
	Pattern          Keyword = "pattern"
	MinLength        Keyword = "minLength"
	MaxLength        Keyword = "maxLength"
	Minimum          Keyword = "minimum"
	ExclusiveMinimum Keyword = "exclusiveMinimum"
	Maximum          Keyword = "maximum"
	ExclusiveMaximum Keyword = "exclusiveMaximum"
	MultipleOf       Keyword = "multipleOf"
	MinItems         Keyword = "minItems"
	MaxItems         Keyword = "maxItems"
	UniqueItems      Keyword = "uniqueItems"
	MinProperties    Keyword = "minProperties"
	MaxProperties    Keyword = "maxProperties"

	AllOf Keyword = "allOf"
	AnyOf Keyword = "anyOf"
	OneOf Keyword = "oneOf"
	Not   Keyword = "not"
)

// Constraint is one limit on a value. A keyword can occur more than once, when
// a field and its type both set it.
type Constraint struct {
	Keyword Keyword
	// Value is a pattern, a format's name, or else JSON text.
	Value string
}

// Options decodes the values of an [Enum].
func (c Constraint) Options() []any {
	options, _ := decode([]byte(c.Value)).([]any)
	return options
}

// Constraint returns the first constraint with the keyword.
func (s *Schema) Constraint(keyword Keyword) (Constraint, bool) {
	i := slices.IndexFunc(s.Constraints, func(c Constraint) bool { return c.Keyword == keyword })
	if i < 0 {
		return Constraint{}, false
	}
	return s.Constraints[i], true
}

func constraintsOf(props *Props) []Constraint {
	var all []Constraint
	text := func(keyword Keyword, value string) {
		if value != "" {
			all = append(all, Constraint{keyword, value})
		}
	}
	count := func(keyword Keyword, value *int64) {
		if value != nil {
			text(keyword, strconv.FormatInt(*value, 10))
		}
	}
	bound := func(keyword, exclusiveKeyword Keyword, exclusive bool, value *float64) {
		if exclusive {
			keyword = exclusiveKeyword
		}
		if value != nil {
			text(keyword, formatNumber(*value))
		}
	}

	if len(props.Enum) > 0 {
		options := make([][]byte, len(props.Enum))
		for i, option := range props.Enum {
			options[i], _ = option.MarshalJSON() // returns the raw bytes or null
		}
		text(Enum, "["+string(bytes.Join(options, []byte(",")))+"]")
	}
	text(Format, props.Format)
	text(Pattern, props.Pattern)
	count(MinLength, props.MinLength)
	count(MaxLength, props.MaxLength)
	bound(Minimum, ExclusiveMinimum, props.ExclusiveMinimum, props.Minimum)
	bound(Maximum, ExclusiveMaximum, props.ExclusiveMaximum, props.Maximum)
	bound(MultipleOf, MultipleOf, false, props.MultipleOf)
	count(MinItems, props.MinItems)
	count(MaxItems, props.MaxItems)
	if props.XListType != nil && *props.XListType == "set" {
		text(UniqueItems, "true")
	}
	count(MinProperties, props.MinProperties)
	count(MaxProperties, props.MaxProperties)
	return all
}

// formatNumber prints whole numbers digit for digit, as the server compares them.
func formatNumber(n float64) string {
	if whole := int64(n); float64(whole) == n {
		return strconv.FormatInt(whole, 10)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// decode reads JSON that has been parsed once before.
func decode(raw []byte) (value any) {
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil
	}
	return value
}
