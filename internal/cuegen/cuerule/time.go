package cuerule

import (
	"time"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

var timeFunctions = map[string]function{
	"duration": conversion(classDuration, func(text value) value {
		parsed := cuetext.Term("time.ParseDuration(%s)", text.expr)
		if text.literal != nil {
			return scalar(model.Integer, parsed) // the server has checked the constant
		}
		return scalar(model.Integer, parsed, text.defined, evaluates(parsed))
	}),
	"timestamp":       conversion(classTimestamp, instant),
	"getHours":        durationIn(time.Hour),
	"getMinutes":      durationIn(time.Minute),
	"getSeconds":      durationIn(time.Second),
	"getMilliseconds": durationIn(time.Millisecond),
}

// conversion parses a string into one of CEL's own types.
func conversion(to class, parse func(text value) value) function {
	return func(names *scope, args []value) (value, error) {
		if args[0].class == to {
			return args[0], nil
		}
		if args[0].kind() == model.Integer {
			return value{}, unsupported("making a %s from a number", to)
		}
		return onStrings(1, func(_ *scope, args []value, _ cond) value { return parse(args[0]).inClass(to) })(names, args)
	}
}

func instant(text value) value {
	seconds := cuetext.Term("time.ToUnix(%s)", text.expr)
	nanoseconds := cuetext.Binary(token.ADD,
		cuetext.Binary(token.MUL, seconds, cuetext.Literal(int64(time.Second))),
		cuetext.Term("time.Split(%s).nanosecond", text.expr))
	return scalar(model.Integer, nanoseconds, text.defined, evaluates(seconds))
}

func durationIn(unit time.Duration) function {
	return func(_ *scope, args []value) (value, error) {
		if args[0].class != classDuration {
			return value{}, unsupported("CEL's calendar functions")
		}
		return scalar(model.Integer, cuetext.Term("quo(%s, %d)", args[0].expr, unit), args[0].defined), nil
	}
}

// formatClass gives the type as which CEL sees a string with a format.
func formatClass(s *model.Schema) class {
	if s.Kind != model.String {
		return ""
	}
	format, _ := s.Constraint(model.Format)
	return map[string]class{"duration": classDuration, "date": classTimestamp, "date-time": classTimestamp, "byte": classBytes}[format.Value]
}

// typed turns what was read from an object into what CEL sees.
func typed(v value) (value, error) {
	format, _ := v.schema.Constraint(model.Format)
	switch formatClass(v.schema) {
	case classDuration:
		return scalar(model.Integer, cuetext.Nanoseconds(v.expr), v.defined).inClass(classDuration), nil
	case classTimestamp:
		if format.Value == "date" {
			v.expr = cuetext.Binary(token.ADD, v.expr, cuetext.String("T00:00:00Z"))
		}
		return instant(v).inClass(classTimestamp), nil
	case classBytes:
		return value{}, unsupported("the server's reading of a byte field")
	}
	return v, nil
}
