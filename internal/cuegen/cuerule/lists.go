package cuerule

import (
	"cuelang.org/go/cue/token"
	"github.com/google/cel-go/common/operators"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

var listFunctions = map[string]function{
	"size":       size,
	operators.In: func(names *scope, args []value) (value, error) { return contains(args[1], args[0], names) },
	"sum":        aggregate("Sum"),
	"min":        aggregate("Min"),
	"max":        aggregate("Max"),

	"sets.contains": func(names *scope, args []value) (value, error) { return includes(args[0], args[1], names, true) },
	"sets.intersects": func(names *scope, args []value) (value, error) {
		return includes(args[0], args[1], names, false)
	},
	"sets.equivalent": func(names *scope, args []value) (value, error) {
		forward, err := includes(args[0], args[1], names, true)
		if err != nil {
			return value{}, err
		}
		backward, err := includes(args[1], args[0], names, true)
		if err != nil {
			return value{}, err
		}
		return both(forward, backward), nil
	},
}

func size(names *scope, args []value) (value, error) {
	of := args[0]
	var v value
	switch {
	case of.class == classBytes || of.schema.Element != nil:
		v = scalar(model.Integer, of.size(names), of.defined)
	case of.kind() == model.String || of.kind() == model.IntOrString:
		of = of.as(model.String)
		v = scalar(model.Integer, runeCount(of.expr), of.defined)
		v.runesOf = &of
	default:
		return value{}, unsupported("the size of an untyped value")
	}
	v.bound = maxSize
	return v, nil
}

func index(of, key value, optional bool) (value, error) {
	var s slot
	switch {
	case of.schema.Element == nil || key.present != nil:
		return value{}, unsupported("indexing an untyped value")
	case of.schema.Element.KeepsNull():
		return value{}, unsupported("CEL's null")
	case of.schema.IsMap():
		key = key.as(model.String)
		of.defined = allDefined(of, key)
		s = of.entry(key.expr)
	default:
		key = key.as(model.Integer)
		of.defined = allDefined(of, key)
		s = of.item(of.expr.Index(key.expr))
		s.filled = compare(cuetext.Term("len(%s)", of.expr), token.GTR, key.expr, of.defined)
		if constant, ok := key.literal.(int64); !ok || constant < 0 {
			s.filled = and(compare(key.expr, token.GEQ, cuetext.Term("0"), key.defined), s.filled)
		}
		s.value.defined = and(of.defined, s.filled)
	}
	return of.take(s, optional)
}

func contains(collection, wanted value, names *scope) (value, error) {
	defined := allDefined(wanted, collection)
	switch {
	case collection.schema.Element == nil:
		return value{}, unsupported("in on an untyped value")
	case collection.schema.IsMap():
		s, err := collection.celEntry(wanted.expr)
		if err != nil {
			return value{}, err
		}
		return test(and(defined, wanted.is(model.String)), s.filled), nil
	case collection.isEmptyLiteral():
		return test(defined, never), nil
	case wanted.written != nil && len(collection.items) > 0:
		var options []cond
		for _, item := range collection.items {
			same, err := equal(wanted, item, names)
			if err != nil {
				return value{}, err
			}
			options = append(options, same.whenTrue)
		}
		return test(defined, or(options...)), nil
	case wanted.class == "" && wanted.kind() != model.Number && wanted.schema.IsScalar() && collection.holdsPlainScalars():
		return test(defined, isTrue(cuetext.Term("list.Contains(%s, %s)", collection.expr, wanted.expr), defined)), nil
	}
	return someItem(collection, names, func(item value, names *scope) (value, error) { return equal(item, wanted, names) }, wanted.defined)
}

func (v value) holdsPlainScalars() bool {
	element := v.schema.Element
	return element.IsScalar() && !element.NullInList() && formatClass(element) == ""
}

// someItem tests whether an item of the list meets the predicate.
func someItem(list value, names *scope, predicate func(value, *scope) (value, error), alsoNeeds cond) (value, error) {
	if list.kind() != model.Array || list.schema.Element.KeepsNull() {
		return value{}, unsupported("searching this value")
	}
	name, inner := names.fresh("item")
	l := list.loop("", name)
	item, err := typed(l.element.value)
	if err != nil {
		return value{}, err
	}
	body, err := predicate(item, inner)
	if err != nil {
		return value{}, err
	}
	matches, _ := body.truth()
	return test(and(alsoNeeds, list.defined), l.some(matches)), nil
}

// includes tests whether the list holds every item of other, or else any.
func includes(list, other value, names *scope, every bool) (value, error) {
	found, err := someItem(other, names, func(item value, names *scope) (value, error) {
		in, err := contains(list, item, names)
		if err == nil && every {
			in = in.negated()
		}
		return in, err
	}, list.defined)
	if err == nil && every {
		found = found.negated()
	}
	return found, err
}

func concatenate(a, b value) (value, error) {
	switch {
	case b.isEmptyLiteral():
		return a, nil
	case a.isEmptyLiteral():
		return b, nil
	case !comparesPlainly(a.schema, true) || !sameType(a.schema, b.schema):
		return value{}, unsupported("joining sets, map lists or lists of two types")
	}
	return value{expr: cuetext.Term("list.Concat([%s, %s])", a.expr, b.expr), defined: allDefined(a, b), schema: a.schema}, nil
}

func aggregate(builtin string) function {
	return func(names *scope, args []value) (value, error) {
		list := args[0]
		if list.kind() != model.Array || list.schema.Element.Kind != model.Integer || list.schema.Element.Nullable {
			return value{}, unsupported("sum, min or max over anything but integers")
		}
		items := list.expr
		if !list.holdsPlainScalars() {
			items = list.normal(names)
		}
		v := scalar(model.Integer, cuetext.Term("list.%s(%s)", builtin, items), list.defined)
		if builtin != "Sum" {
			v.defined = and(v.defined, compare(list.size(names), token.GTR, cuetext.Term("0"), list.defined))
		}
		return v, nil
	}
}
