package cuerule

import (
	"slices"

	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"wrought.dev/wrought/internal/cuegen/model"
)

// function translates a call. A receiver is the first argument.
type function func(names *scope, args []value) (value, error)

// lookUpFunction goes through the tables, one for each family of CEL functions.
func lookUpFunction(name string) function {
	for _, table := range []map[string]function{operatorFunctions, stringFunctions, listFunctions, timeFunctions, networkFunctions} {
		if f := table[name]; f != nil {
			return f
		}
	}
	return nil
}

func (s *scope) evalCall(call celast.CallExpr) (value, error) {
	name, exprs := call.FunctionName(), call.Args()
	if call.IsMemberFunction() {
		if target := call.Target(); s.isNamespace(target) {
			name = target.AsIdent() + "." + name
		} else if macros[name] != nil {
			return s.evalMacro(name, target, exprs)
		} else {
			exprs = slices.Concat([]celast.Expr{target}, exprs)
		}
	}
	switch {
	case name == operators.Has:
		return s.evalHas(exprs[0].AsSelect())
	case (name == operators.Equals || name == operators.NotEquals) && isTypeCall(exprs[0]):
		return s.evalTypeTest(exprs[0].AsCall().Args()[0], exprs[1], name == operators.Equals)
	}

	f := lookUpFunction(name)
	if f == nil && optionalFunctions[name] == nil {
		return value{}, unsupported("%s()", name)
	}
	args, err := s.evalAll(exprs)
	if err != nil {
		return value{}, err
	}
	if optionalFunctions[name] != nil {
		return optionalFunctions[name](s, args)
	}
	if slices.ContainsFunc(args, func(v value) bool { return v.present != nil }) {
		return value{}, unsupported("%s on an optional value", name)
	}
	return f(s, args)
}

// isNamespace spots the ip in ip.isCanonical(x).
func (s *scope) isNamespace(e celast.Expr) bool {
	if e.Kind() != celast.IdentKind {
		return false
	}
	_, isVariable := s.lookUp(e.AsIdent())
	return !isVariable
}

func (s *scope) evalHas(selector celast.SelectExpr) (value, error) {
	operand, err := s.eval(selector.Operand())
	if err != nil {
		return value{}, err
	}
	slot, err := operand.lookUpMember(selector.FieldName())
	if err != nil {
		return value{}, err
	}
	if operand.present != nil {
		slot.filled = and(operand.present, slot.filled)
	}
	return test(operand.defined, slot.filled), nil
}

func isTypeCall(e celast.Expr) bool {
	return e.Kind() == celast.CallKind && e.AsCall().FunctionName() == "type" && len(e.AsCall().Args()) == 1
}

// evalTypeTest translates type(x) == string, which tells the two sides of an int-or-string apart.
func (s *scope) evalTypeTest(operand, typeName celast.Expr, equal bool) (value, error) {
	v, err := s.eval(operand)
	if err != nil {
		return value{}, err
	}
	kind, ok := map[string]model.Kind{"int": model.Integer, "string": model.String}[typeName.AsIdent()]
	if !ok || v.class != "" || v.present != nil {
		return value{}, unsupported("this use of type()")
	}
	if equal {
		return test(v.defined, v.is(kind)), nil
	}
	return test(v.defined, v.is(kind).not()), nil
}

// optionalFunctions take optional values, which no other function does.
var optionalFunctions = map[string]function{
	operators.OptSelect: func(_ *scope, args []value) (value, error) {
		name, _ := args[1].literal.(string)
		return args[0].member(name, true)
	},
	operators.Index:    func(_ *scope, args []value) (value, error) { return index(args[0], args[1], false) },
	operators.OptIndex: func(_ *scope, args []value) (value, error) { return index(args[0], args[1], true) },
	"hasValue": onOptional(func(v value, present cond, _ []value) (value, error) {
		return test(v.defined, present), nil
	}),
	"value": onOptional(func(v value, present cond, _ []value) (value, error) {
		v.defined = and(v.defined, present)
		return v, nil
	}),
	"orValue": onOptional(func(v value, present cond, rest []value) (value, error) {
		picked := test(v.defined, present)
		v.defined = present
		return conditional(picked, v, rest[0])
	}),
}

func onOptional(f func(v value, present cond, rest []value) (value, error)) function {
	return func(_ *scope, args []value) (value, error) {
		v, present := args[0], args[0].present
		if present == nil {
			return value{}, unsupported("this optional value")
		}
		v.present = nil
		return f(v, present, args[1:])
	}
}
