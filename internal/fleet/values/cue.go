package values

import (
	"path/filepath"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/finding"
)

// readJSON uses CUE's parser, which keeps positions and allows // comments.
func readJSON(r *reading, wanted *place) any {
	syntax := r.parseCUE("JSON")
	if syntax == nil || len(syntax.Decls) == 0 {
		return nil
	}
	l := &literalReading{reading: r}
	var document any
	if embedded, ok := syntax.Decls[0].(*ast.EmbedDecl); ok && len(syntax.Decls) == 1 {
		document = l.value(embedded.Expr, nil, wanted, 0)
	} else {
		l.notData(syntax.Decls[len(syntax.Decls)-1])
	}
	if l.firstOther != nil {
		r.report(cuePosition(l.firstOther.Pos()), "not valid JSON: expected a quoted text, a number, true, false, a list or an object")
	}
	if l.firstOther != nil || l.tooDeep {
		return nil
	}
	return document
}

func readCUE(r *reading, wanted *place) any {
	syntax := r.parseCUE("CUE")
	if syntax == nil {
		return nil
	}
	l := &literalReading{reading: r, unifies: true}
	document := l.fields(syntax.Decls, nil, wanted, 0)
	switch {
	case l.tooDeep:
		return nil
	case l.firstOther == nil:
		return document
	}

	// A program may have fields of its own beside the values.
	clear(r.top)
	program, err := r.build(syntax)
	if err != nil {
		r.reportCUE("CUE", program, err)
		return nil
	}
	values := program.LookupPath(cue.ParsePath("values"))
	if !values.Exists() {
		r.report(finding.Position{Line: 1, Column: 1}, "there is no top-level field values")
		return nil
	}
	r.top["values"] = r.position(values)
	for _, section := range Sections {
		if slipped := program.LookupPath(cue.ParsePath(section)); slipped.Exists() && !isReferredTo(syntax, section) {
			r.top[section] = r.position(slipped)
		}
	}
	concrete := r.concrete(program, values, wanted)
	if concrete == nil {
		return nil
	}
	r.noteLoops(syntax, Get[Tree](concrete, "values"))
	if len(r.constraints) > 0 {
		r.program = program
	}
	return concrete
}

// concrete returns a document with the program's values, or nil after a finding.
func (r *reading) concrete(program, values cue.Value, wanted *place) Tree {
	if err := values.Validate(cue.Concrete(true)); err != nil {
		r.reportCUE("CUE", program, err)
		return nil
	}
	if tree := r.evaluated(values, []string{"values"}, wanted); len(r.findings) == 0 {
		return Tree{"values": tree}
	}
	return nil
}

// isReferredTo tells a program's own field from a section that has slipped out
// from under values.
func isReferredTo(syntax *ast.File, name string) (found bool) {
	ast.Walk(syntax, nil, func(node ast.Node) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name && ident.Scope == syntax {
			found = true
		}
	})
	return found
}

// newlines are for CUE's parser, which refuses an empty CRLF line in a string,
// and reads a comment on past a CR.
var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *reading) parseCUE(language string) *ast.File {
	syntax, err := parser.ParseFile(r.path, newlines.Replace(string(r.text)))
	if err != nil {
		r.reportCUE(language, cue.Value{}, errors.Errors(err)[0])
		return nil
	}
	return syntax
}

// isOwn reports whether pos is in this file, and not in one that it embeds.
func (r *reading) isOwn(pos token.Pos) bool {
	return filepath.Base(pos.Filename()) == filepath.Base(r.path)
}

func (r *reading) position(value cue.Value) finding.Position {
	if !r.isOwn(value.Pos()) {
		return finding.Position{}
	}
	return cuePosition(value.Pos())
}

// evaluated converts the concrete value at path.
func (r *reading) evaluated(value cue.Value, path []string, wanted *place) any {
	if wanted != nil {
		at := r.position(value)
		wanted = wanted.sight(r.file, path[len(path)-1], at, at)
	}
	if len(path) > maxDepth {
		r.reportDepth(r.position(value))
		return nil
	}
	switch value, _ = value.Default(); value.Kind() {
	case cue.StructKind:
		tree := Tree{}
		for fields, _ := value.Fields(); fields.Next(); {
			key := fields.Selector().Unquoted()
			tree[key] = r.evaluated(fields.Value(), append(path, key), wanted)
		}
		r.noteConstraints(value, path[1:], tree)
		return tree
	case cue.ListKind:
		items := []any{}
		for list, _ := value.List(); list.Next(); {
			items = append(items, r.evaluated(list.Value(), append(path, strconv.Itoa(len(items))), wanted))
		}
		return items
	case cue.IntKind, cue.FloatKind:
		digits, _ := value.MarshalJSON()
		return number(string(digits))
	case cue.StringKind:
		text, _ := value.String()
		return text
	case cue.BoolKind:
		truth, _ := value.Bool()
		return truth
	case cue.BytesKind:
		r.report(r.position(value), "single quotes make bytes in CUE; put text in double quotes")
	}
	return nil
}
