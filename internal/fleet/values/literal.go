package values

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/finding"
)

// literalReading walks JSON, and CUE that is only data. CUE's evaluator takes
// quadratic time on a struct with many fields.
type literalReading struct {
	*reading
	// A repeated key unifies in CUE, and is a mistake in JSON.
	unifies bool
	// firstOther is the first node that is more than data.
	firstOther ast.Node
	tooDeep    bool
}

func cuePosition(pos token.Pos) finding.Position {
	at := pos.Position()
	return finding.Position{Line: at.Line, Column: at.Column}
}

func (l *literalReading) notData(node ast.Node) any {
	if l.firstOther == nil {
		l.firstOther = node
	}
	return nil
}

// value reads expr. Where it is a struct, it adds to the one that came before.
func (l *literalReading) value(expr ast.Expr, before Tree, wanted *place, depth int) any {
	if depth > maxDepth {
		if !l.tooDeep {
			l.reportDepth(cuePosition(expr.Pos()))
		}
		l.tooDeep = true
		return nil
	}
	switch expr := expr.(type) {
	case *ast.StructLit:
		if !l.unifies && !expr.Lbrace.IsValid() {
			// "a": "b": "c" is a nested struct only in CUE.
			return l.notData(expr)
		}
		return l.fields(expr.Elts, before, wanted, depth)
	case *ast.ListLit:
		items := make([]any, len(expr.Elts))
		for i, item := range expr.Elts {
			items[i] = l.value(item, nil, l.sight(wanted, strconv.Itoa(i), item, item), depth+1)
		}
		return items
	case *ast.UnaryExpr:
		if digits, ok := expr.X.(*ast.BasicLit); ok && expr.Op == token.SUB && digits.Kind == token.INT {
			return number("-" + digits.Value)
		}
	case *ast.BasicLit:
		return l.scalar(expr)
	}
	return l.notData(expr)
}

func (l *literalReading) scalar(lit *ast.BasicLit) any {
	switch lit.Kind {
	case token.NULL:
		return nil
	case token.TRUE, token.FALSE:
		return lit.Kind == token.TRUE
	case token.FLOAT:
		return Numeral(lit.Value)
	case token.INT:
		if n, plain := number(lit.Value).(int64); plain {
			return n
		}
	case token.STRING:
		if text, err := literal.Unquote(lit.Value); err == nil && !strings.HasSuffix(strings.TrimRight(lit.Value, "#"), "'") {
			return text
		}
	}
	return l.notData(lit)
}

func (l *literalReading) fields(decls []ast.Decl, tree Tree, wanted *place, depth int) any {
	if tree == nil {
		tree = make(Tree, len(decls))
	}
	var firstAt map[string]finding.Position
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package, *ast.CommentGroup:
		case *ast.Field:
			name, ok := dataLabel(decl)
			if !ok {
				return l.notData(decl)
			}
			if depth == 0 {
				l.top[name] = cuePosition(decl.Pos())
			}
			before, repeated := tree[name]
			beforeTree, wasStruct := before.(Tree)
			_, isStruct := decl.Value.(*ast.StructLit)
			switch {
			case repeated && !l.unifies:
				if firstAt == nil {
					firstAt = firstFields(decls)
				}
				l.reportRepeat(name, cuePosition(decl.Pos()), firstAt[name])
			case repeated && (!wasStruct || !isStruct):
				return l.notData(decl)
			default:
				tree[name] = l.value(decl.Value, beforeTree, l.sight(wanted, name, decl, decl.Value), depth+1)
			}
		default:
			return l.notData(decl)
		}
	}
	return tree
}

func (l *literalReading) sight(wanted *place, name string, key, value ast.Node) *place {
	if wanted == nil {
		return nil
	}
	if _, scalar := value.(*ast.BasicLit); !scalar {
		value = key
	}
	return wanted.sight(l.file, name, cuePosition(key.Pos()), cuePosition(value.Pos()))
}

// dataLabel returns a field's name, unless it is hidden, a definition, a
// constraint or computed.
func dataLabel(field *ast.Field) (string, bool) {
	name, isIdent, err := ast.LabelName(field.Label)
	special := isIdent && (strings.HasPrefix(name, "_") || strings.HasPrefix(name, "#"))
	return name, err == nil && !special && field.Constraint == token.ILLEGAL
}

func firstFields(decls []ast.Decl) map[string]finding.Position {
	positions := map[string]finding.Position{}
	for i := len(decls) - 1; i >= 0; i-- {
		if field, ok := decls[i].(*ast.Field); ok {
			name, _ := dataLabel(field)
			positions[name] = cuePosition(field.Pos())
		}
	}
	return positions
}
