package cuerule

import (
	"cuelang.org/go/cue/token"
	celast "github.com/google/cel-go/common/ast"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// iteration is a macro's loop, with its bodies translated.
type iteration struct {
	loop
	// variable is the value that filter keeps.
	variable value
	bodies   []value
}

// macros holds CEL's loops. Only all and exists can succeed in spite of a turn that fails.
var macros = map[string]func(iteration) (value, error){
	"all": func(it iteration) (value, error) { return it.all(it.bodies[0]), nil },
	"exists": func(it iteration) (value, error) {
		return it.all(it.bodies[0].negated()).negated(), nil
	},
	"exists_one": existsOne,
	"existsOne":  existsOne,
	"filter":     func(it iteration) (value, error) { return it.gather(it.bodies[0], it.variable) },
	"map": func(it iteration) (value, error) {
		if len(it.bodies) == 2 {
			return it.gather(it.bodies[0], it.bodies[1])
		}
		return it.gather(test(always, always), it.bodies[0])
	},
}

func (s *scope) evalMacro(name string, target celast.Expr, args []celast.Expr) (value, error) {
	over, err := s.eval(target)
	if err != nil {
		return value{}, err
	}
	if over.schema.Element == nil || over.present != nil {
		return value{}, unsupported("%s() on an untyped value", name)
	}
	if over.schema.Element.KeepsNull() {
		return value{}, unsupported("CEL's null")
	}
	variables := args[:1]
	if len(args) == 3 && name != "map" {
		variables = args[:2]
	}

	first, inner := s.fresh(variables[0].AsIdent())
	it := iteration{}
	switch {
	case len(variables) == 2:
		var second string
		second, inner = inner.fresh(variables[1].AsIdent())
		it.loop = over.loop(first, second)
		inner = inner.bind(variables[0].AsIdent(), it.key)
		it.variable = it.element.value
	case over.schema.IsMap():
		it.loop = over.loop(first, "")
		it.variable = it.key
	default:
		it.loop = over.loop("", first)
		it.variable = it.element.value
	}
	it.variable.defined = always
	seen, err := typed(it.variable)
	if err != nil {
		return value{}, err
	}
	if it.bodies, err = inner.bind(variables[len(variables)-1].AsIdent(), seen).evalAll(args[len(variables):]); err != nil {
		return value{}, err
	}
	return macros[name](it)
}

func (it iteration) all(body value) value {
	whenTrue, whenFalse := body.truth()
	return boolean(and(it.needs, it.some(whenTrue.not()).not()), and(it.needs, it.some(whenFalse)))
}

func existsOne(it iteration) (value, error) {
	matches, err := it.gather(it.bodies[0], scalar(model.Integer, cuetext.Term("1")))
	return test(matches.defined, compare(cuetext.Term("len(%s)", matches.expr), token.EQL, cuetext.Term("1"), matches.defined)), err
}

// gather makes the list of result for each turn that meets the filter.
func (it iteration) gather(filter, result value) (value, error) {
	kept, _ := filter.truth()
	element, err := commonElement([]value{result})
	if err != nil {
		return value{}, err
	}
	if result.schema.IsScalar() {
		element.Constraints = result.schema.Constraints // a format decides CEL's type
	}
	fails := or(filter.defined.not(), and(kept, result.defined.not()))
	return value{
		expr:    it.collect(kept, result.expr),
		defined: and(it.needs, it.some(fails).not()),
		schema:  &model.Schema{Kind: model.Array, Element: element},
	}, nil
}
