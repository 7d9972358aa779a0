package cuerule

import (
	"math"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

var stringFunctions = map[string]function{
	"contains":   stringTest("strings.Contains(%s, %s)"),
	"startsWith": stringTest("strings.HasPrefix(%s, %s)"),
	"endsWith":   stringTest("strings.HasSuffix(%s, %s)"),
	"matches":    onStrings(2, matches),
	"trim":       stringResult(1, "strings.TrimSpace(%s)"),
	"replace":    stringResult(3, "strings.Replace(%s, %s, %s, -1)"),
	"lowerAscii": changeCase("ToLower"),
	"upperAscii": changeCase("ToUpper"),
	"split": onStrings(2, func(_ *scope, args []value, defined cond) value {
		return listOfStrings(cuetext.Term("strings.Split(%s, %s)", args[0].expr, args[1].expr), defined)
	}),
	"indexOf":     position("Index"),
	"lastIndexOf": position("LastIndex"),
	"substring":   substring,
	"charAt":      charAt,
	"join":        join,
	"find": onStrings(2, func(names *scope, args []value, defined cond) value {
		found := matches(names, args, defined)
		return scalar(model.String, choose(found.whenTrue, cuetext.Term("regexp.Find(%s, %s)", args[1].expr, args[0].expr), cuetext.String(""), false), found.defined)
	}),

	"int":    toInteger,
	"double": toDouble,
	"string": toString,
	"bytes": onStrings(1, func(_ *scope, args []value, _ cond) value {
		return args[0].inClass(classBytes)
	}),
}

// onStrings is a function of a fixed number of strings.
func onStrings(arity int, f func(names *scope, args []value, defined cond) value) function {
	return func(names *scope, args []value) (value, error) {
		if len(args) != arity {
			return value{}, unsupported("this string function with %d arguments", len(args)-1)
		}
		for i, arg := range args {
			if arg.class != "" || !arg.schema.IsScalar() {
				return value{}, unsupported("this function on anything but strings")
			}
			args[i] = arg.as(model.String)
		}
		return f(names, args, allDefined(args...)), nil
	}
}

func apply(format string, args []value) expr {
	exprs := make([]any, len(args))
	for i, arg := range args {
		exprs[i] = arg.expr
	}
	return cuetext.Term(format, exprs...)
}

func stringTest(format string) function {
	return onStrings(2, func(_ *scope, args []value, defined cond) value {
		return test(defined, isTrue(apply(format, args), defined))
	})
}

func stringResult(arity int, format string) function {
	return onStrings(arity, func(_ *scope, args []value, defined cond) value {
		return scalar(model.String, apply(format, args), defined)
	})
}

func listOfStrings(x expr, defined cond) value {
	return value{expr: x, defined: defined, schema: &model.Schema{Kind: model.Array, Element: &model.Schema{Kind: model.String}}}
}

func (v value) inClass(c class) value {
	v.class, v.literal, v.written = c, nil, nil
	return v
}

func runeCount(text expr) expr { return cuetext.Term("len(strings.Runes(%s))", text) }

func matches(_ *scope, args []value, defined cond) value {
	pattern := args[1].expr
	if constant, ok := args[1].literal.(string); ok {
		pattern = cuetext.Pattern(constant)
	} else {
		defined = and(defined, evaluates(cuetext.Term("regexp.Valid(%s)", pattern)))
	}
	return test(defined, compare(args[0].expr, token.MAT, pattern, defined))
}

// changeCase goes letter by letter, because CUE's functions change all of Unicode.
func changeCase(builtin string) function {
	return onStrings(1, func(names *scope, args []value, defined cond) value {
		c, _ := names.fresh("c")
		return scalar(model.String, cuetext.Term(
			`strings.Join([for %[1]s in strings.Split(%[2]s, "") {[if len(%[1]s) == 1 {strings.%[3]s(%[1]s)}, %[1]s][0]}], "")`,
			c, args[0].expr, builtin), defined)
	})
}

// position counts in runes what CUE finds in bytes.
func position(builtin string) function {
	return onStrings(2, func(_ *scope, args []value, defined cond) value {
		offset := apply("strings."+builtin+"(%s, %s)", args)
		runes := runeCount(cuetext.Term(`"\(strings.ByteSlice(%s, 0, %s))"`, args[0].expr, offset))
		v := scalar(model.Integer, choose(compare(offset, token.GEQ, cuetext.Term("0"), defined), runes, cuetext.Number("-1"), false), defined)
		v.bound = maxSize
		return v
	})
}

func substring(_ *scope, args []value) (value, error) {
	text, start := args[0].as(model.String), args[1].as(model.Integer)
	length := scalar(model.Integer, runeCount(text.expr))
	end := length
	if len(args) == 3 {
		end = args[2].as(model.Integer)
	}
	defined := allDefined(text, start, end)
	zero, _ := literal(int64(0))
	inOrder := []cond{defined, atMost(zero, start, defined), atMost(start, end, defined), atMost(end, length, defined)}
	return scalar(model.String, cuetext.Term("strings.SliceRunes(%s, %s, %s)", text.expr, start.expr, end.expr), inOrder...), nil
}

func atMost(a, b value, needs cond) cond {
	low, lowKnown := a.literal.(int64)
	high, highKnown := b.literal.(int64)
	if a.expr == b.expr || lowKnown && highKnown && low <= high {
		return always
	}
	return compare(a.expr, token.LEQ, b.expr, needs)
}

// charAt gives "" just past the end, as CEL does.
func charAt(names *scope, args []value) (value, error) {
	rest, err := substring(names, args)
	rest.expr = cuetext.Term(`regexp.Find("(?s)^.?", %s)`, rest.expr)
	return rest, err
}

func join(_ *scope, args []value) (value, error) {
	if args[0].kind() != model.Array || !args[0].holdsPlainScalars() {
		return value{}, unsupported("joining this list")
	}
	if len(args) == 1 {
		args = append(args, scalar(model.String, cuetext.String("")))
	}
	return scalar(model.String, apply("strings.Join(%s, %s)", args), allDefined(args...)), nil
}

func toInteger(_ *scope, args []value) (value, error) {
	v := args[0]
	switch {
	case v.class != "":
	case v.kind() == model.Integer:
		return v, nil
	case v.kind() == model.Number:
		whole := scalar(model.Integer, cuetext.Term("math.Trunc(%s)", v.expr), v.defined)
		whole.bound = math.Inf(1)
		return whole.withinInt64(), nil
	case v.kind() == model.String || v.kind() == model.IntOrString:
		text := v.expr
		if v.kind() == model.IntOrString {
			text = interpolated(text)
		}
		parsed := cuetext.Term("strconv.ParseInt(%s, 10, 64)", text)
		return scalar(model.Integer, parsed, v.defined, evaluates(parsed)), nil
	}
	return value{}, unsupported("this use of int()")
}

func toDouble(_ *scope, args []value) (value, error) {
	if v := args[0]; v.class == "" && (v.kind() == model.Integer || v.kind() == model.Number) {
		return scalar(model.Number, v.expr, v.defined), nil
	}
	return value{}, unsupported("this use of double()")
}

func toString(_ *scope, args []value) (value, error) {
	switch v := args[0]; {
	case v.kind() == model.String && v.class != classURL:
		return scalar(model.String, v.expr, v.defined), nil
	case v.class == "" && v.schema.IsScalar() && v.kind() != model.Number:
		return scalar(model.String, interpolated(v.expr), v.defined), nil
	}
	return value{}, unsupported("this use of string()")
}

func interpolated(x expr) expr { return cuetext.Term(`"\(%s)"`, x) }
