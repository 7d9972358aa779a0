package cuerule

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

type check struct {
	holds   cond
	message string
}

// InType reports whether CUE's own validator for a constraint on a list or an
// object agrees with the server. It does not where it would see a null that the
// server has dropped or replaced; such a constraint becomes a check.
func InType(s *model.Schema, keyword model.Keyword) bool {
	switch keyword {
	case model.MinItems, model.MaxItems:
		return true
	case model.MinProperties, model.MaxProperties:
		return !s.Served || s.Open && s.IsStruct() || s.Kind == model.Any
	case model.UniqueItems:
		return !s.Served || s.Element.IsScalar() && s.Element.Default == nil
	}
	return false
}

func asIs(text string) string { return text }

// shapeChecks covers the OpenAPI keywords of s that v's type leaves out.
func shapeChecks(v value, s *model.Schema, names *scope) (checks []check) {
	for _, c := range s.Constraints {
		switch {
		case c.Keyword == model.Format:
			checks = append(checks, check{v.arithmeticHolds(c.Value), "must be a valid " + c.Value})
		case !s.IsScalar() && !InType(s, c.Keyword) && (s.Kind != model.Any || c.Keyword == model.Enum):
			checks = append(checks, check{v.meets(c, names), "expected: " + c.Describe(asIs)})
		}
	}
	if len(s.ListKeys) > 0 {
		checks = append(checks, check{v.keysDiffer(names), "two items have the same " + strings.Join(s.ListKeys, " and ")})
	}
	for _, choice := range s.Choices {
		checks = append(checks, check{v.satisfies(choice, names), "expected: " + choice.Describe(asIs)})
	}
	return checks
}

func (v value) satisfies(choice model.Choice, names *scope) cond {
	branches := make([]cond, len(choice.Branches))
	for i, branch := range choice.Branches {
		branches[i] = v.matches(branch, names)
	}
	switch choice.Keyword {
	case model.AnyOf:
		return or(branches...)
	case model.OneOf:
		return compare(count(branches), token.EQL, cuetext.Term("1"), v.defined)
	case model.Not:
		return branches[0].not()
	}
	return and(branches...)
}

// matches tests v against a branch of a choice.
func (v value) matches(branch *model.Schema, names *scope) cond {
	var all []cond
	for _, c := range branch.Constraints {
		all = append(all, v.meets(c, names))
	}
	for _, field := range branch.Fields {
		all = append(all, v.fieldMatches(field, names))
	}
	if branch.Element != nil && v.kind() == model.Array {
		item, inner := names.fresh("item")
		l := v.loop("", item)
		all = append(all, l.some(and(l.element.filled, l.element.value.matches(branch.Element, inner).not())).not())
	}
	for _, choice := range branch.Choices {
		all = append(all, v.satisfies(choice, names))
	}
	return and(all...)
}

func (v value) fieldMatches(want *model.Field, names *scope) cond {
	var s slot
	applies := always
	switch declared := v.schema.Field(want.Name); {
	case v.kind() == model.Any:
		applies = conforms(v.expr, cuetext.Term("{...}"))
		s = v.fieldOfUnknown(want.Name)
	case declared != nil:
		s = v.field(declared)
	case v.schema.IsMap():
		s = v.entry(cuetext.String(want.Name))
	case v.kind() == model.Object && want.Required:
		return never // the server prunes the field
	default:
		return always
	}
	matches := or(s.filled.not(), s.value.matches(want.Schema, names))
	if want.Required {
		matches = and(v.holdsKey(want.Name, s), matches)
	}
	return or(applies.not(), matches)
}

func (v value) fieldOfUnknown(name string) slot {
	s := newSlot(v.expr.Select(name), &model.Schema{Nullable: true}, true, true, false)
	s.value.defined = and(v.defined, s.filled)
	return s
}

// holdsKey differs from CEL's has in that a nullable null counts.
func (v value) holdsKey(name string, s slot) cond {
	switch schema := s.value.schema; {
	case !schema.Nullable:
		return s.filled
	case schema.Default != nil:
		return always
	}
	return evaluates(s.value.expr)
}

var countOperators = map[model.Keyword]token.Token{
	model.MinItems: token.GEQ, model.MaxItems: token.LEQ, model.MinProperties: token.GEQ, model.MaxProperties: token.LEQ,
}

// meets tests one constraint, which holds for any value of a kind that it is not about.
func (v value) meets(c model.Constraint, names *scope) cond {
	switch kind := v.kind(); {
	case c.Keyword == model.Enum && !v.schema.IsScalar():
		return isTrue(cuetext.Term("list.Contains(%s, %s)", cuetext.Literal(c.Options()), v.normal(names)), v.defined)
	case kind == model.Array && c.Keyword == model.UniqueItems:
		return isTrue(cuetext.Term("list.UniqueItems(%s)", v.normal(names)), v.defined)
	case kind == model.Array && (c.Keyword == model.MinItems || c.Keyword == model.MaxItems),
		kind == model.Object && (c.Keyword == model.MinProperties || c.Keyword == model.MaxProperties):
		limit := cuetext.Number(c.Value)
		holds := compare(v.size(names), countOperators[c.Keyword], limit, v.defined)
		if c.Keyword == model.MaxProperties && v.schema.IsMap() {
			// Only a map that looks too large needs its nulls counted.
			return or(compare(cuetext.Term("len(%s)", v.expr), token.LEQ, limit, v.defined), holds)
		}
		return holds
	case kind == model.Any || kind == model.IntOrString:
		return and(v.narrowedMeets(model.String, c, names), v.narrowedMeets(model.Number, c, names))
	case !v.schema.IsScalar() || len(cuetext.Limits(kind, []model.Constraint{c})) == 0:
		return always
	case c.Keyword == model.Format:
		return and(conforms(v.expr, cuetext.Limits(kind, []model.Constraint{c})[0]), v.arithmeticHolds(c.Value))
	}
	return conforms(v.expr, cuetext.Scalar(v.kind(), []model.Constraint{c}))
}

func (v value) narrowedMeets(kind model.Kind, c model.Constraint, names *scope) cond {
	narrow := v.as(kind)
	return or(v.is(kind).not(), narrow.meets(c, names))
}

// is tests the kind of a value whose schema leaves it open.
func (v value) is(kind model.Kind) cond {
	if v.kind() == kind {
		return always
	}
	if v.kind() != model.Any && v.kind() != model.IntOrString {
		return never
	}
	return conforms(v.expr, cuetext.Scalar(kind, nil))
}

// as narrows a value of an open kind. It is defined only where it has the kind.
func (v value) as(kind model.Kind) value {
	if v.kind() == kind {
		return v
	}
	return scalar(kind, v.expr, v.defined, v.is(kind))
}

func (v value) arithmeticHolds(formatName string) cond {
	format, _ := formats.Lookup(formatName)
	if !format.Arithmetic || v.kind() != model.String {
		return always
	}
	wellFormed := conforms(v.expr, cuetext.FormatType(format))
	return and(wellFormed, isTrue(cuetext.FormatArithmetic(format, v.expr), and(v.defined, wellFormed)))
}

// size counts the items of a list, or the entries of an object that the server keeps.
func (v value) size(names *scope) expr {
	if v.schema.IsStruct() && (!v.schema.Open || v.self != nil) {
		var fields []cond
		for _, f := range v.schema.Fields {
			fields = append(fields, v.holdsKey(f.Name, v.field(f)))
		}
		return count(fields)
	}
	if v.schema.IsMap() {
		key, _ := names.fresh("key")
		if l := v.loop(key, ""); !same(l.real, always) {
			return cuetext.Term("len(%s)", l.collect(always, cuetext.Term("1")))
		}
	}
	return cuetext.Term("len(%s)", v.expr)
}

// keysDiffer builds a struct by key, which takes linear time where comparing items would not.
func (v value) keysDiffer(names *scope) cond {
	item, _ := names.fresh("item")
	l := v.loop("", item)
	var keys []expr
	for _, name := range v.schema.ListKeys {
		keys = append(keys, l.element.value.field(v.schema.Element.Field(name)).value.expr)
	}
	label := fmt.Sprintf("(json.Marshal(%s))", cuetext.List(keys...))
	if len(keys) == 1 && !slices.ContainsFunc(v.schema.ListKeys, func(name string) bool { return v.schema.Element.Field(name).Schema.Kind != model.String }) {
		label = fmt.Sprintf("(%s)", keys[0])
	}
	length := cuetext.Term("len(%s)", v.expr)
	return or(
		compare(length, token.LEQ, cuetext.Term("1"), v.defined),
		compare(cuetext.Term("len({%s {%s: true}})", l.clause, label), token.EQL, length, v.defined),
	)
}
