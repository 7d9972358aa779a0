package cuerule

import (
	"math"
	"slices"
	"strconv"

	"cuelang.org/go/cue/token"
	"github.com/google/cel-go/common/operators"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

var operatorFunctions = map[string]function{
	operators.LogicalNot: func(_ *scope, args []value) (value, error) { return args[0].negated(), nil },
	operators.LogicalAnd: func(_ *scope, args []value) (value, error) { return both(args[0], args[1]), nil },
	operators.LogicalOr: func(_ *scope, args []value) (value, error) {
		return both(args[0].negated(), args[1].negated()).negated(), nil
	},
	operators.Conditional: func(_ *scope, args []value) (value, error) { return conditional(args[0], args[1], args[2]) },

	operators.Equals: func(names *scope, args []value) (value, error) { return equal(args[0], args[1], names) },
	operators.NotEquals: func(names *scope, args []value) (value, error) {
		v, err := equal(args[0], args[1], names)
		if err != nil {
			return value{}, err
		}
		return v.negated(), nil
	},
	operators.Less:          ordering(token.LSS),
	operators.LessEquals:    ordering(token.LEQ),
	operators.Greater:       ordering(token.GTR),
	operators.GreaterEquals: ordering(token.GEQ),

	operators.Add:      add,
	operators.Subtract: arithmetic(token.SUB),
	operators.Multiply: arithmetic(token.MUL),
	operators.Divide:   division("quo"),
	operators.Modulo:   division("rem"),
	operators.Negate: func(names *scope, args []value) (value, error) {
		zero, _ := literal(int64(0))
		return arithmetic(token.SUB)(names, []value{zero, args[0]})
	},
}

func (v value) negated() value {
	whenTrue, whenFalse := v.truth()
	negated := boolean(whenFalse, whenTrue)
	if v.whenTrue != nil {
		negated.defined = v.defined
	}
	return negated
}

// both is CEL's &&: false on either side wins, even over a failure on the other.
func both(a, b value) value {
	aTrue, aFalse := a.truth()
	bTrue, bFalse := b.truth()
	return boolean(and(aTrue, bTrue), or(aFalse, bFalse))
}

func conditional(c, a, b value) (value, error) {
	picksA, _ := c.truth()
	pick := func(ifA, ifB cond) cond { return and(c.defined, or(picksA.not(), ifA), or(picksA, ifB)) }
	if a.kind() == model.Boolean && b.kind() == model.Boolean {
		aTrue, aFalse := a.truth()
		bTrue, bFalse := b.truth()
		v := boolean(pick(aTrue, bTrue), pick(aFalse, bFalse))
		v.defined = pick(a.defined, b.defined)
		return v, nil
	}

	v := value{defined: pick(a.defined, b.defined), class: a.class, bound: max(a.magnitude(), b.magnitude())}
	switch {
	case a.self != nil || b.self != nil || a.class != b.class:
		return value{}, unsupported("this conditional")
	case a.schema.IsScalar() && a.kind() == b.kind():
		v.schema = &model.Schema{Kind: a.kind()}
	case a.schema.IsScalar() && b.schema.IsScalar():
		v.schema = &model.Schema{Kind: model.IntOrString}
	case b.isEmptyLiteral() || sameType(a.schema, b.schema) && !b.schema.Served:
		v.schema = a.schema
	case a.isEmptyLiteral() || sameType(a.schema, b.schema):
		v.schema = b.schema
	default:
		return value{}, unsupported("a conditional between two kinds of list or object")
	}
	v.expr = choose(picksA, a.expr, b.expr, !same(b.defined, always))
	return v, nil
}

func (v value) isEmptyLiteral() bool { return v.expr.String() == "[]" || v.expr.String() == "{}" }

func equal(a, b value, names *scope) (value, error) {
	defined := allDefined(a, b)
	switch {
	case a.class != b.class || a.class == classURL:
		return value{}, unsupported("this comparison")
	case a.kind() == model.Boolean && b.kind() == model.Boolean:
		if constant, ok := b.constantTruth(); ok {
			return map[bool]value{true: a, false: a.negated()}[constant], nil
		}
	case a.runesOf != nil && b.literal == int64(0):
		empty, _ := literal("")
		return equal(*a.runesOf, empty, names)
	case a.written != nil && b.literal != nil && a.kind() != model.Number:
		same := compare(*a.written, token.EQL, b.expr, defined)
		if a.schema.Default == b.literal {
			return test(defined, or(same, compare(*a.written, token.EQL, null, defined))), nil
		}
		return test(defined, same), nil
	case !a.schema.IsScalar() && b.isEmptyLiteral():
		return test(defined, compare(a.size(names), token.EQL, cuetext.Term("0"), defined)), nil
	case !comparesPlainly(a.schema, true) || !comparesPlainly(b.schema, true):
		return value{}, unsupported("comparing sets, map lists, times or unknown fields")
	}
	return test(defined, compare(a.normal(names), token.EQL, b.normal(names), defined)), nil
}

func (v value) constantTruth() (truth, ok bool) {
	whenTrue, whenFalse := v.truth()
	return same(whenTrue, always), same(whenTrue, always) || same(whenFalse, always)
}

// comparesPlainly reports whether CEL's equality is that of the JSON.
func comparesPlainly(s *model.Schema, top bool) bool {
	_, isSet := s.Constraint(model.UniqueItems)
	if isSet || len(s.ListKeys) > 0 || s.Open || !top && (formatClass(s) != "" || s.Nullable) {
		return false
	}
	return (s.Element == nil || comparesPlainly(s.Element, false)) &&
		!slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return !comparesPlainly(f.Schema, false) })
}

// alike narrows an int-or-string to the kind of the other operand.
func alike(a, b value) (value, value, error) {
	switch {
	case a.kind() == model.IntOrString && b.kind() == model.IntOrString, !a.schema.IsScalar(), !b.schema.IsScalar(), a.kind() == model.Boolean:
		return a, b, unsupported("this operation on %s values", orUntyped(a.kind()))
	case a.kind() == model.IntOrString:
		return a.as(b.kind()), b, nil
	case b.kind() == model.IntOrString:
		return a, b.as(a.kind()), nil
	}
	return a, b, nil
}

func orUntyped(kind model.Kind) model.Kind {
	if kind == model.Any {
		return "untyped"
	}
	return kind
}

func ordering(op token.Token) function {
	return func(_ *scope, args []value) (value, error) {
		a, b, err := alike(args[0], args[1])
		if err != nil {
			return value{}, err
		}
		defined := allDefined(a, b)
		if limit, ok := b.literal.(int64); ok && a.runesOf != nil {
			return test(defined, compareLength(a.runesOf.expr, op, limit, defined)), nil
		}
		return test(defined, compare(a.expr, op, b.expr, defined)), nil
	}
}

// compareLength spares CUE from making a list of a string's runes.
func compareLength(text expr, op token.Token, limit int64, needs cond) cond {
	if op == token.GTR || op == token.LSS {
		return compareLength(text, opposites[op], limit, needs).not()
	}
	bound := map[token.Token]string{token.LEQ: "MaxRunes", token.GEQ: "MinRunes"}[op]
	return isTrue(cuetext.Term("strings.%s(%s, %d)", bound, text, limit), needs)
}

func add(names *scope, args []value) (value, error) {
	a, b := args[0], args[1]
	switch {
	case a.kind() == model.Array:
		return concatenate(a, b)
	case a.class == "" && (a.kind() == model.String || b.kind() == model.String):
		a, b = a.as(model.String), b.as(model.String)
		return scalar(model.String, cuetext.Binary(token.ADD, a.expr, b.expr), a.defined, b.defined), nil
	}
	return arithmetic(token.ADD)(names, args)
}

func integers(args []value) (a, b value, err error) {
	if a, b, err = alike(args[0], args[1]); err == nil && (a.kind() != model.Integer || b.kind() != model.Integer) {
		err = unsupported("binary floating-point arithmetic")
	}
	return a, b, err
}

func arithmetic(op token.Token) function {
	return func(_ *scope, args []value) (value, error) {
		a, b, err := integers(args)
		if err != nil {
			return value{}, err
		}
		v := scalar(model.Integer, cuetext.Binary(op, a.expr, b.expr), a.defined, b.defined)
		v.bound = a.magnitude() + b.magnitude()
		if op == token.MUL {
			v.bound = a.magnitude() * b.magnitude()
		}
		switch {
		case (a.class == classTimestamp) != (b.class == classTimestamp):
			v.class = classTimestamp
			return v, nil
		case a.class != "":
			v.class = classDuration
		}
		return v.withinInt64(), nil
	}
}

// withinInt64 adds CEL's failure on overflow, where the operands allow one.
func (v value) withinInt64() value {
	if v.bound >= math.MaxInt64 {
		v.defined, v.bound = and(v.defined, conforms(v.expr, cuetext.Term("int64"))), math.MaxInt64
	}
	return v
}

func division(builtin string) function {
	return func(_ *scope, args []value) (value, error) {
		a, b, err := integers(args)
		if err != nil {
			return value{}, err
		}
		v := scalar(model.Integer, cuetext.Term("%s(%s, %s)", builtin, a.expr, b.expr), a.defined, b.defined)
		if divisor, _ := b.literal.(int64); divisor == 0 {
			v.defined = and(v.defined, compare(b.expr, token.NEQ, cuetext.Term("0"), b.defined))
		}
		v.bound = a.magnitude()
		return v, nil
	}
}

// magnitude bounds the absolute value of an integer.
func (v value) magnitude() float64 {
	if v.bound > 0 {
		return v.bound
	}
	if format, _ := v.schema.Constraint(model.Format); format.Value == "int32" {
		return -math.MinInt32
	}
	limit := 1.0
	for _, keyword := range []model.Keyword{model.Minimum, model.Maximum} {
		bound, _ := v.schema.Constraint(keyword)
		n, err := strconv.ParseFloat(bound.Value, 64)
		if err != nil {
			return math.MaxInt64
		}
		limit = max(limit, math.Abs(n))
	}
	return limit
}
