package cuetext

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

// Scalar writes the values of a scalar kind that meet the constraints.
func Scalar(kind model.Kind, constraints []model.Constraint) Expr {
	switch {
	case kind == model.IntOrString:
		return Binary(token.OR, Scalar(model.Integer, constraints), Scalar(model.String, constraints))
	case kind == model.Number && slices.ContainsFunc(constraints, hasFraction):
		return fractional(constraints)
	}
	limits := Limits(kind, constraints)
	if !has(constraints, model.Enum) {
		limits = slices.Insert(limits, 0, baseType(kind, constraints))
	}
	return Binary(token.AND, limits...)
}

// Narrow adds constraints to a type of a scalar kind.
func Narrow(base Expr, kind model.Kind, constraints []model.Constraint) Expr {
	if len(constraints) > 0 && (kind == model.IntOrString || kind == model.Number) || slices.Contains(constraints, int32Format) {
		return Binary(token.AND, base, Scalar(kind, constraints))
	}
	return Binary(token.AND, append([]Expr{base}, Limits(kind, constraints)...)...)
}

var int32Format = model.Constraint{Keyword: model.Format, Value: "int32"}

func baseType(kind model.Kind, constraints []model.Constraint) Expr {
	switch {
	case kind == model.String:
		return Term("string")
	case kind == model.Boolean:
		return Term("bool")
	case kind == model.Number && slices.Contains(constraints, model.Constraint{Keyword: model.Format, Value: "float"}):
		return Term("float32")
	case kind == model.Number:
		return Term("number")
	case has(constraints, model.Minimum) && has(constraints, model.Maximum):
		return Term("int") // the server refuses a bound that is out of the format's range
	case slices.Contains(constraints, int32Format):
		return Term("int32")
	}
	return Term("int64")
}

func has(constraints []model.Constraint, keyword model.Keyword) bool {
	return slices.ContainsFunc(constraints, func(c model.Constraint) bool { return c.Keyword == keyword })
}

var bounds = map[model.Keyword]token.Token{
	model.Minimum: token.GEQ, model.ExclusiveMinimum: token.GTR,
	model.Maximum: token.LEQ, model.ExclusiveMaximum: token.LSS,
}

// Limits writes each constraint that applies to the kind.
func Limits(kind model.Kind, constraints []model.Constraint) (limits []Expr) {
	for _, c := range constraints {
		switch {
		case c.Keyword == model.Enum:
			limits = append(limits, enum(kind, c.Options()))
		case kind == model.String:
			limits = append(limits, stringLimit(c)...)
		case kind != model.Integer && kind != model.Number:
		case c.Keyword == model.MultipleOf:
			limits = append(limits, Term("math.MultipleOf(%s)", c.Value))
		case bounds[c.Keyword] != token.ILLEGAL:
			limits = append(limits, bound(bounds[c.Keyword], c.Value))
		}
	}
	return limits
}

func bound(op token.Token, number string) Expr {
	if op == token.LSS {
		return Unary(op, Number(number)) // parentheses keep < and a minus sign from reading as an arrow
	}
	return Unary(op, Term("%s", number))
}

func stringLimit(c model.Constraint) []Expr {
	switch c.Keyword {
	case model.Pattern:
		return []Expr{Unary(token.MAT, Pattern(c.Value))}
	case model.MinLength:
		if c.Value == "1" {
			return []Expr{Unary(token.NEQ, String(""))}
		}
		return []Expr{Term("strings.MinRunes(%s)", c.Value)}
	case model.MaxLength:
		return []Expr{Term("strings.MaxRunes(%s)", c.Value)}
	case model.Format:
		if format, ok := formats.Lookup(c.Value); ok {
			return []Expr{FormatType(format)}
		}
	}
	return nil
}

func enum(kind model.Kind, options []any) Expr {
	var literals []Expr
	for _, option := range options {
		var fits bool
		switch option.(type) {
		case string:
			fits = kind == model.String
		case bool:
			fits = kind == model.Boolean
		case int64:
			fits = kind == model.Integer || kind == model.Number
		case float64:
			fits = kind == model.Number
		}
		if fits {
			literals = append(literals, Literal(option))
		}
	}
	if len(literals) == 0 {
		return Term("_|_")
	}
	return Binary(token.OR, literals...)
}

func hasFraction(c model.Constraint) bool {
	return (c.Keyword == model.MultipleOf || bounds[c.Keyword] != token.ILLEGAL) && strings.Contains(c.Value, ".")
}

// fractional follows the server, which cuts the fraction off a limit before it
// compares an integer with it, and so finds no integer to be a multiple of 0.5.
func fractional(constraints []model.Constraint) Expr {
	floats := Binary(token.AND, append([]Expr{Term("float")}, Limits(model.Number, constraints)...)...)
	whole := slices.Clone(constraints)
	for i, c := range whole {
		if hasFraction(c) {
			whole[i].Value, _, _ = strings.Cut(c.Value, ".")
		}
		if whole[i] == (model.Constraint{Keyword: model.MultipleOf, Value: "0"}) {
			return floats
		}
	}
	return Binary(token.OR, floats, Scalar(model.Integer, whole))
}
