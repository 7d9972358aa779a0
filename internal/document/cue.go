package document

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/finding"
)

// JSON reads a file of one value. It takes JSON as the part of CUE that it is, so
// comments and trailing commas are allowed.
func JSON(file string, text []byte) Document {
	r := newCUEReader(file, "JSON")
	syntax := r.parse(text)
	if syntax == nil || len(syntax.Decls) == 0 {
		return r.Document
	}
	var root *Node
	if embedded, ok := syntax.Decls[0].(*ast.EmbedDecl); ok && len(syntax.Decls) == 1 {
		root = r.node(embedded.Expr, 0)
	} else {
		r.notData(syntax.Decls[len(syntax.Decls)-1])
	}
	if r.firstOther != nil {
		r.report(r.at(r.firstOther), finding.Syntax, "not valid JSON: expected a quoted text, a number, true, false, a list or an object")
	} else if !r.tooDeep && root.Kind != Null {
		r.Root = root
	}
	return r.Document
}

// CUE reads a file that is only data into Root, and leaves any other as a Program.
func CUE(file string, text []byte) Document {
	r := newCUEReader(file, "CUE")
	r.unifies = true
	syntax := r.parse(text)
	if syntax == nil {
		return r.Document
	}
	root := &Node{}
	switch r.fields(root, syntax.Decls, 0); {
	case r.tooDeep:
	case r.firstOther == nil:
		r.Root = root
	default:
		return Document{Program: syntax}
	}
	return r.Document
}

// cueReader turns CUE's syntax into Nodes without the evaluator, which takes
// quadratic time on a struct with many fields.
type cueReader struct {
	Document
	file, language string
	// A repeated key unifies in CUE, and is a mistake in JSON.
	unifies bool
	// firstOther is the first node that is more than data.
	firstOther ast.Node
	tooDeep    bool
	keys       keyIndex
}

func newCUEReader(file, language string) *cueReader {
	return &cueReader{Document: Document{TopKeys: map[string]TopKey{}}, file: file, language: language, keys: keyIndex{}}
}

// CUESource ends each line with LF. CUE's parser refuses an empty CRLF line in a
// string, and reads a comment on past a CR.
func CUESource(text []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

func (r *cueReader) parse(text []byte) *ast.File {
	syntax, err := parser.ParseFile(r.file, CUESource(text))
	if err != nil {
		r.Findings = ExplainCUE(r.language, errors.Errors(err)[0], r.errorAt)
		return nil
	}
	return syntax
}

func (r *cueReader) at(node ast.Node) finding.Position { return CUEPosition(r.file, node.Pos()) }

func (r *cueReader) errorAt(err errors.Error) finding.Position {
	return CUEPosition(r.file, err.Position())
}

// CUEPosition converts a position in a file.
func CUEPosition(file string, pos token.Pos) finding.Position {
	at := pos.Position()
	return finding.Position{File: file, Line: at.Line, Column: at.Column}
}

func (r *cueReader) notData(node ast.Node) {
	if r.firstOther == nil {
		r.firstOther = node
	}
}

func (r *cueReader) node(expr ast.Expr, depth int) *Node {
	node := &Node{At: r.at(expr), Kind: Null}
	if depth > MaxDepth {
		if !r.tooDeep {
			r.Findings = append(r.Findings, NestsTooDeeply(node.At))
		}
		r.tooDeep = true
		return node
	}
	isData := false
	switch expr := expr.(type) {
	case *ast.StructLit:
		// "a": "b": "c" is a nested struct only in CUE.
		if isData = r.unifies || expr.Lbrace.IsValid(); isData {
			node.Kind, node.Children = Map, make([]*Node, 0, len(expr.Elts))
			r.fields(node, expr.Elts, depth)
		}
	case *ast.ListLit:
		node.Kind, node.Children, isData = List, make([]*Node, len(expr.Elts)), true
		for i, item := range expr.Elts {
			node.Children[i] = r.node(item, depth+1)
		}
	case *ast.UnaryExpr:
		if digits, ok := expr.X.(*ast.BasicLit); ok && expr.Op == token.SUB && digits.Kind == token.INT {
			node.Kind, node.Raw, isData = Number, "-"+digits.Value, true
		}
	case *ast.BasicLit:
		node.Kind, node.Raw, isData = cueScalar(expr)
		node.literal = true
	}
	if !isData {
		r.notData(expr)
	}
	return node
}

func cueScalar(lit *ast.BasicLit) (kind Kind, raw string, isData bool) {
	switch lit.Kind {
	case token.TRUE, token.FALSE:
		return Bool, lit.Value, true
	case token.FLOAT, token.INT:
		return Number, lit.Value, lit.Kind == token.FLOAT || isPlainNumber(lit.Value)
	case token.STRING:
		text, err := literal.Unquote(lit.Value)
		isBytes := strings.HasSuffix(strings.TrimRight(lit.Value, "#"), "'")
		return Text, text, err == nil && !isBytes
	}
	return Null, "", lit.Kind == token.NULL
}

// fields adds to a map, which may have fields from an earlier declaration.
func (r *cueReader) fields(into *Node, decls []ast.Decl, depth int) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package, *ast.CommentGroup:
		case *ast.Field:
			if !r.field(into, decl, depth) {
				r.notData(decl)
				return
			}
		default:
			r.notData(decl)
			return
		}
	}
}

func (r *cueReader) field(into *Node, decl *ast.Field, depth int) (isData bool) {
	name, isIdent, err := ast.LabelName(decl.Label)
	hiddenOrDefinition := isIdent && (strings.HasPrefix(name, "_") || strings.HasPrefix(name, "#"))
	if err != nil || hiddenOrDefinition || decl.Constraint != token.ILLEGAL {
		return false
	}
	if depth == 0 {
		r.TopKeys[name] = TopKey{At: r.at(decl)}
	}
	field := r.keys.find(into, name)
	switch more, isStruct := decl.Value.(*ast.StructLit); {
	case field == nil:
		field = r.node(decl.Value, depth+1)
		field.setKey(name, r.at(decl))
		r.keys.add(into, field)
	case !r.unifies:
		r.reportRepeat(r.at(decl), field)
	case field.IsMap() && isStruct:
		field.setKey(name, r.at(decl))
		r.fields(field, more.Elts, depth+1)
	default:
		return false
	}
	return true
}
