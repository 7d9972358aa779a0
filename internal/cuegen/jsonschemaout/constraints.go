package jsonschemaout

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

	"github.com/invopop/jsonschema"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

// constrain adds the constraints and choices of s, which are about a value of the declared schema.
func constrain(out *jsonschema.Schema, s, declared *model.Schema) {
	seen := map[model.Keyword]bool{}
	for _, c := range spelledOut(s.Constraints) {
		target := out
		if seen[c.Keyword] {
			target = &jsonschema.Schema{}
			out.AllOf = append(out.AllOf, target)
		}
		seen[c.Keyword] = true
		set(target, c)
	}
	for _, choice := range s.Choices {
		var branches []*jsonschema.Schema
		for _, b := range choice.Branches {
			branches = append(branches, branch(b, declared))
		}
		switch choice.Keyword {
		case model.AnyOf:
			out.AllOf = append(out.AllOf, &jsonschema.Schema{AnyOf: branches})
		case model.OneOf:
			out.OneOf = branches
		case model.Not:
			out.Not = branches[0]
		default:
			out.AllOf = append(out.AllOf, branches...)
		}
	}
}

// spelledOut replaces formats with patterns, since validators ignore the format keyword or draw other lines than the server.
func spelledOut(constraints []model.Constraint) (all []model.Constraint) {
	for _, c := range constraints {
		if c.Keyword != model.Format {
			all = append(all, c)
			continue
		}
		format, _ := formats.Lookup(c.Value)
		for _, pattern := range format.Patterns {
			all = append(all, model.Constraint{Keyword: model.Pattern, Value: pattern})
		}
	}
	return all
}

func set(out *jsonschema.Schema, c model.Constraint) {
	numbers := map[model.Keyword]*json.Number{
		model.Minimum: &out.Minimum, model.ExclusiveMinimum: &out.ExclusiveMinimum,
		model.Maximum: &out.Maximum, model.ExclusiveMaximum: &out.ExclusiveMaximum, model.MultipleOf: &out.MultipleOf,
	}
	counts := map[model.Keyword]**uint64{
		model.MinLength: &out.MinLength, model.MaxLength: &out.MaxLength, model.MinItems: &out.MinItems,
		model.MaxItems: &out.MaxItems, model.MinProperties: &out.MinProperties, model.MaxProperties: &out.MaxProperties,
	}
	switch {
	case c.Keyword == model.Enum:
		out.Enum = c.Options()
	case c.Keyword == model.Pattern:
		out.Pattern = c.Value
	case c.Keyword == model.UniqueItems:
		out.UniqueItems = true
	case numbers[c.Keyword] != nil:
		*numbers[c.Keyword] = json.Number(c.Value)
	default:
		n, _ := strconv.ParseUint(c.Value, 10, 64) // a negative count limits nothing more than 0 does
		*counts[c.Keyword] = &n
	}
}

func limitInteger(out *jsonschema.Schema, is32 bool) {
	limit := int64(math.MaxInt64)
	if is32 {
		limit = math.MaxInt32
	}
	out.Minimum = cmp.Or(out.Minimum, json.Number(strconv.FormatInt(-limit-1, 10)))
	out.Maximum = cmp.Or(out.Maximum, json.Number(strconv.FormatInt(limit, 10)))
}

// branch writes a test that the server runs only after it has dropped nulls and filled in defaults.
func branch(b, declared *model.Schema) *jsonschema.Schema {
	out := &jsonschema.Schema{}
	constrain(out, b, declared)
	if b.Element != nil {
		out.Items = branch(b.Element, cmp.Or(declared.Element, declared))
	}
	for _, f := range b.Fields {
		inner := cmp.Or(declared.Element, &model.Schema{Nullable: true})
		if field := declared.Field(f.Name); field != nil {
			inner = field.Schema
		}
		test := branch(f.Schema, inner)
		needed := f.Required
		if inner.Default != nil {
			needed = !admitsByEnum(f.Schema, inner.Default)
		}
		if needed {
			out.Required = append(out.Required, f.Name)
		}
		if needed && !inner.Nullable {
			test.AllOf = append(test.AllOf, notNull())
		} else {
			test = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{test, nullType()}}
		}
		setProperty(out, f.Name, test)
	}
	return out
}

// admitsByEnum settles the usual union, whose branches name values of a discriminator that has a default.
func admitsByEnum(b *model.Schema, value any) bool {
	if enum, ok := b.Constraint(model.Enum); ok {
		for _, option := range enum.Options() {
			if model.JSON(option) == model.JSON(value) {
				return true
			}
		}
		return false
	}
	for _, choice := range b.Choices {
		if _, ok := choice.Branches[0].Constraint(model.Enum); ok && choice.Keyword == model.Not {
			return !admitsByEnum(choice.Branches[0], value)
		}
	}
	return true
}
