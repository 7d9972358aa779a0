package model

import (
	"encoding/json"
	"fmt"
	"strings"
)

var constraintWording = map[Keyword]string{
	Format:           "format %s",
	Pattern:          "matches %s",
	MinLength:        "at least %s characters",
	MaxLength:        "at most %s characters",
	Minimum:          "at least %s",
	ExclusiveMinimum: "above %s",
	Maximum:          "at most %s",
	ExclusiveMaximum: "below %s",
	MultipleOf:       "a multiple of %s",
	MinItems:         "at least %s items",
	MaxItems:         "at most %s items",
	MinProperties:    "at least %s entries",
	MaxProperties:    "at most %s entries",
}

var singular = strings.NewReplacer(" 1 characters", " 1 character", " 1 items", " 1 item", " 1 entries", " 1 entry")

// Describe words the constraint. It passes patterns and values through quote.
func (c Constraint) Describe(quote func(string) string) string {
	switch c.Keyword {
	case UniqueItems:
		return "no item twice"
	case Enum:
		var options []string
		for _, option := range c.Options() {
			options = append(options, quote(JSON(option)))
		}
		if len(options) == 1 {
			return "equals " + options[0]
		}
		return "one of " + strings.Join(options, ", ")
	case Pattern, Format:
		return fmt.Sprintf(constraintWording[c.Keyword], quote(c.Value))
	}
	return singular.Replace(fmt.Sprintf(constraintWording[c.Keyword], c.Value))
}

var choiceWording = map[Keyword]string{AllOf: "all of", AnyOf: "at least one of", OneOf: "exactly one of", Not: "not"}

// Describe words the choice. It passes names, patterns and values through quote.
func (c Choice) Describe(quote func(string) string) string {
	branches := make([]string, len(c.Branches))
	for i, branch := range c.Branches {
		branches[i] = branch.describeBranch(quote)
	}
	if c.Keyword == AllOf {
		return strings.Join(branches, " and ")
	}
	return fmt.Sprintf("%s (%s)", choiceWording[c.Keyword], strings.Join(branches, "; "))
}

func (s *Schema) describeBranch(quote func(string) string) string {
	var parts []string
	for _, constraint := range s.Constraints {
		parts = append(parts, constraint.Describe(quote))
	}
	for _, field := range s.Fields {
		if field.Required {
			parts = append(parts, quote(field.Name)+" is set")
		}
		if inner := field.Schema.describeBranch(quote); inner != "" {
			parts = append(parts, quote(field.Name)+": "+inner)
		}
	}
	if s.Element != nil {
		parts = append(parts, "each item: "+s.Element.describeBranch(quote))
	}
	for _, choice := range s.Choices {
		parts = append(parts, choice.Describe(quote))
	}
	return strings.Join(parts, " and ")
}

// JSON prints a decoded JSON value on one line.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what was decoded can be encoded
	return strings.TrimSuffix(text.String(), "\n")
}
