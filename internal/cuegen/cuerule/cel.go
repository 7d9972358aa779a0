package cuerule

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// Without macros, has and all stay the calls that the author wrote.
var celParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnableOptionalSyntax(true))
})

// Each nested condition can double the CUE for an expression, and the work of simplifying it.
const (
	maxText             = 1 << 16
	maxConditionalDepth = 24
)

func unsupported(format string, args ...any) error {
	return fmt.Errorf("CUE has no equal of "+format, args...)
}

// translate returns the condition under which the rule passes, and its message.
func translate(rule model.Rule, self value, names *scope) (holds cond, message cuetext.MessagePart, err error) {
	if self, err = typed(self); err != nil {
		return nil, message, err
	}
	names = names.bind("self", self)
	if rule.OptionalOldSelf != nil && *rule.OptionalOldSelf {
		// Such a rule also runs on a new object, with nothing in oldSelf.
		self.present = never
		names = names.bind("oldSelf", self)
	}
	result, err := translateText(rule.Rule, names)
	if err != nil {
		return nil, message, err
	}
	holds, _ = result.truth()

	message.Text = cmp.Or(strings.TrimSpace(rule.Message), "failed rule: "+strings.TrimSpace(rule.Rule))
	if rule.MessageExpression != "" {
		// The server too falls back on the fixed message.
		if text, err := translateText(rule.MessageExpression, names); err == nil {
			message = cuetext.MessagePart{Value: choose(text.defined, text.expr, cuetext.String(message.Text), false)}
		}
	}
	return holds, message, nil
}

func translateText(text string, names *scope) (value, error) {
	p, err := celParser()
	if err != nil {
		return value{}, err
	}
	tree, issues := p.Parse(common.NewTextSource(text))
	if all := issues.GetErrors(); len(all) > 0 {
		return value{}, unsupported("its syntax (%s)", all[0].Message)
	}
	root := celast.NavigateAST(tree)
	if _, optional := names.lookUp("oldSelf"); !optional && len(celast.MatchDescendants(root, isOldSelf)) > 0 {
		return value{}, errors.New("it compares with oldSelf")
	}
	if conditionalDepth(root) > maxConditionalDepth {
		return value{}, fmt.Errorf("it nests ?: more than %d deep", maxConditionalDepth)
	}
	return names.eval(tree.Expr())
}

func conditionalDepth(e celast.NavigableExpr) (depth int) {
	for _, child := range e.Children() {
		depth = max(depth, conditionalDepth(child))
	}
	if celast.FunctionMatcher(operators.Conditional)(e) {
		depth++
	}
	return depth
}

func isOldSelf(e celast.NavigableExpr) bool {
	return e.Kind() == celast.IdentKind && e.AsIdent() == "oldSelf"
}

func (s *scope) eval(e celast.Expr) (v value, err error) {
	switch e.Kind() {
	case celast.LiteralKind:
		v, err = literal(e.AsLiteral().Value())
	case celast.IdentKind:
		var ok bool
		if v, ok = s.lookUp(e.AsIdent()); !ok {
			err = unsupported("%s", e.AsIdent())
		}
	case celast.SelectKind:
		if v, err = s.eval(e.AsSelect().Operand()); err == nil {
			v, err = v.member(e.AsSelect().FieldName(), false)
		}
	case celast.ListKind:
		v, err = s.evalList(e.AsList())
	case celast.MapKind:
		v, err = s.evalMap(e.AsMap())
	case celast.CallKind:
		v, err = s.evalCall(e.AsCall())
	default:
		err = unsupported("an object literal")
	}
	if err == nil && len(v.expr.String())+len(v.defined.key()) > maxText {
		err = errors.New("its CUE would be too long")
	}
	return v, err
}

func (s *scope) evalAll(exprs []celast.Expr) ([]value, error) {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		var err error
		if values[i], err = s.eval(e); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func literal(constant any) (value, error) {
	var v value
	switch constant := constant.(type) {
	case bool:
		return test(always, junction{either: !constant}), nil
	case string:
		v = scalar(model.String, cuetext.String(constant))
	case int64:
		v = scalar(model.Integer, cuetext.Literal(constant))
		v.bound = max(1, math.Abs(float64(constant)))
	case float64:
		v = scalar(model.Number, cuetext.Literal(constant))
	default:
		return v, unsupported("null, bytes or unsigned literals")
	}
	v.literal = constant
	return v, nil
}

func allDefined(values ...value) cond {
	conds := make([]cond, len(values))
	for i, v := range values {
		conds[i] = v.defined
	}
	return and(conds...)
}

func (s *scope) evalList(list celast.ListExpr) (value, error) {
	items, err := s.evalAll(list.Elements())
	if err != nil {
		return value{}, err
	}
	element, err := commonElement(items)
	exprs := make([]expr, len(items))
	for i, item := range items {
		exprs[i] = item.expr
	}
	return value{expr: cuetext.List(exprs...), defined: allDefined(items...), items: items, schema: &model.Schema{Kind: model.Array, Element: element}}, err
}

func (s *scope) evalMap(m celast.MapExpr) (value, error) {
	var entries []value
	var fields []string
	for _, e := range m.Entries() {
		pair, err := s.evalAll([]celast.Expr{e.AsMapEntry().Key(), e.AsMapEntry().Value()})
		if err != nil {
			return value{}, err
		}
		if _, ok := pair[0].literal.(string); !ok {
			return value{}, unsupported("a map literal whose keys are not plain strings")
		}
		entries, fields = append(entries, pair[1]), append(fields, fmt.Sprintf("%s: %s", pair[0].expr, pair[1].expr))
	}
	element, err := commonElement(entries)
	return value{expr: cuetext.Term("{%s}", strings.Join(fields, ", ")), defined: allDefined(entries...), schema: &model.Schema{Kind: model.Object, Element: element}}, err
}

// commonElement gives the schema for a new list or map that holds the values.
func commonElement(values []value) (*model.Schema, error) {
	if len(values) == 0 {
		return &model.Schema{}, nil
	}
	first := values[0]
	if slices.ContainsFunc(values, func(v value) bool {
		return v.class != "" || v.present != nil || v.self != nil || !sameType(v.schema, first.schema)
	}) {
		return nil, unsupported("a list or map of such values")
	}
	if first.schema.IsScalar() {
		return &model.Schema{Kind: first.kind()}, nil
	}
	// What was read has had its null dropped and its default filled in.
	element := *first.schema
	element.Default, element.Nullable = nil, false
	return &element, nil
}

// sameType reports whether values of both schemas can be read in the same way.
func sameType(a, b *model.Schema) bool {
	switch {
	case a.Kind != b.Kind || (a.Element == nil) != (b.Element == nil):
		return false
	case a.Element != nil:
		return sameType(a.Element, b.Element) && model.JSON(a.Element.Default) == model.JSON(b.Element.Default)
	}
	return slices.Equal(a.Fields, b.Fields)
}

// lookUpMember finds the field or key that a CEL selector names.
func (v value) lookUpMember(name string) (slot, error) {
	if v.schema.IsMap() {
		return v.celEntry(cuetext.String(name))
	}
	unescaped, _ := apiservercel.Unescape(name)
	field := v.schema.Field(unescaped)
	if field == nil || !v.schema.IsStruct() {
		return slot{}, unsupported("the field %s of an untyped value", name)
	}
	return v.field(field), nil
}

func (v value) celEntry(key expr) (slot, error) {
	if v.schema.Element.KeepsNull() {
		return slot{}, unsupported("CEL's null")
	}
	return v.entry(key), nil
}

func (v value) member(name string, optional bool) (value, error) {
	s, err := v.lookUpMember(name)
	if err != nil {
		return value{}, err
	}
	return v.take(s, optional)
}

// take reads a slot of v. An empty slot makes CEL fail, unless the read or v itself is optional.
func (v value) take(s slot, optional bool) (value, error) {
	if !optional && v.present == nil {
		return typed(s.value)
	}
	s.value.defined = always
	inner, err := typed(s.value)
	if err != nil {
		return value{}, err
	}
	inner.present = s.filled
	if v.present != nil {
		inner.present = and(v.present, s.filled)
	}
	inner.defined = and(v.defined, or(inner.present.not(), inner.defined))
	return inner, nil
}

// truth returns the conditions under which a boolean is true and false.
func (v value) truth() (whenTrue, whenFalse cond) {
	if v.whenTrue != nil {
		return v.whenTrue, v.whenFalse
	}
	v = v.as(model.Boolean)
	holds := isTrue(v.expr, v.defined)
	return and(v.defined, holds), and(v.defined, holds.not())
}
