// Package cuetext spells the small pieces of CUE that definitions and rules
// share: expressions, literals, labels, scalar types and helper definitions.
package cuetext

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Expr is the text of an expression, which knows when it needs parentheses.
type Expr struct {
	text       string
	precedence int
}

func (e Expr) String() string { return e.text }

// Term formats an expression that never needs parentheses, such as a name or a call.
func Term(format string, args ...any) Expr {
	return Expr{fmt.Sprintf(format, args...), token.HighestPrec}
}

// Unary applies a prefix operator.
func Unary(op token.Token, x Expr) Expr {
	return Expr{op.String() + x.atLeast(token.HighestPrec), token.UnaryPrec}
}

// Binary joins one or more operands with an operator.
func Binary(op token.Token, operands ...Expr) Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	texts := make([]string, len(operands))
	for i, operand := range operands {
		// A chain reads from the left, but comparisons do not chain. The logical and lattice operators are associative.
		if i == 0 && op.Precedence() != token.EQL.Precedence() || op.Precedence() < token.EQL.Precedence() {
			texts[i] = operand.atLeast(op.Precedence())
		} else {
			texts[i] = operand.atLeast(op.Precedence() + 1)
		}
	}
	return Expr{strings.Join(texts, " "+op.String()+" "), op.Precedence()}
}

func (e Expr) atLeast(precedence int) string {
	if e.precedence < precedence {
		return "(" + e.text + ")"
	}
	return e.text
}

// Select picks a field.
func (e Expr) Select(name string) Expr {
	if IsPlain(name) {
		return Term("%s.%s", e.atLeast(token.HighestPrec), name)
	}
	return e.Index(String(name))
}

// Index picks an item or a key.
func (e Expr) Index(index Expr) Expr { return Term("%s[%s]", e.atLeast(token.HighestPrec), index) }

// List writes a list of the items.
func List(items ...Expr) Expr {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.text
	}
	return Term("[%s]", strings.Join(texts, ", "))
}

// String quotes text.
func String(text string) Expr { return Term("%s", literal.String.Quote(text)) }

// Pattern quotes a regular expression so that its backslashes need no doubling.
func Pattern(pattern string) Expr {
	if !strings.Contains(pattern, `\`) || breaksRawString.MatchString(pattern) {
		return String(pattern)
	}
	return Term(`#"%s"#`, pattern)
}

var breaksRawString = regexp.MustCompile(`^"|["\\]#|\\$|\pC`)

// Literal writes a decoded JSON value. Its labels are quoted, so they hide no name.
func Literal(value any) Expr {
	switch value := value.(type) {
	case string:
		return String(value)
	case []any:
		items := make([]Expr, len(value))
		for i, item := range value {
			items[i] = Literal(item)
		}
		return List(items...)
	case map[string]any:
		var fields []string
		for _, name := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, fmt.Sprintf("%s: %s", String(name), Literal(value[name])))
		}
		return Term("{%s}", strings.Join(fields, ", "))
	}
	return Number(model.JSON(value))
}

// Number wraps the text of a number, or of true, false or null.
func Number(text string) Expr {
	if digits, negative := strings.CutPrefix(text, "-"); negative {
		return Unary(token.SUB, Term("%s", digits))
	}
	return Term("%s", text)
}

// Packages are the parts of CUE's standard library that generated code uses, by name.
var Packages = map[string]string{
	"json": "encoding/json", "list": "list", "math": "math", "net": "net", "regexp": "regexp",
	"strconv": "strconv", "strings": "strings", "struct": "struct", "time": "time",
}

// reserved holds the keywords, and the predeclared names that generated code uses.
var reserved = strings.Fields(`
	package import for in if let else try fallback otherwise func null true false self
	bool string bytes int int32 int64 float float32 number len close and or div mod quo rem error`)

var identifier = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)

// IsPlain reports whether name can be a label without quotes. A plain label
// declares a name, which would hide a builtin or a package from its siblings.
func IsPlain(name string) bool {
	return identifier.MatchString(name) && Packages[name] == "" && !slices.Contains(reserved, name)
}

// Comment turns text into comment lines, each ending in a newline.
func Comment(text string) string {
	var comment strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		// CUE refuses a NUL or a byte order mark even in a comment.
		line = strings.Map(func(r rune) rune {
			if r < ' ' && r != '\t' || r == '\ufeff' {
				return ' '
			}
			return r
		}, line)
		comment.WriteString(strings.TrimSpace("// "+line) + "\n")
	}
	return comment.String()
}
