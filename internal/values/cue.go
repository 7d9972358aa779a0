package values

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"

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
	program := cuecontext.New().BuildFile(syntax)
	values := program.LookupPath(cue.ParsePath("values"))
	err := program.Err()
	if err == nil && !values.Exists() {
		r.report(finding.Position{Line: 1, Column: 1}, "there is no top-level field values")
		return nil
	}
	if err == nil {
		err = values.Validate(cue.Concrete(true))
	}
	if err != nil {
		r.reportCUE("not valid CUE", err)
		return nil
	}
	r.top["values"] = cuePosition(values.Pos())
	if tree := r.evaluated(values, "values", wanted, 1); len(r.found) == 0 {
		return Tree{"values": tree}
	}
	return nil
}

// newlines are for CUE's parser, which refuses an empty CRLF line in a string,
// and reads a comment on past a CR.
var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *reading) parseCUE(language string) *ast.File {
	syntax, err := parser.ParseFile(r.path, newlines.Replace(string(r.text)))
	if err != nil {
		r.reportCUE("not valid "+language, errors.Errors(err)[0])
		return nil
	}
	return syntax
}

// longText is what an error may quote of user data or a key.
var longText = regexp.MustCompile(`(?s)""".*"""|"(\\.|[^"\\]){48,}"`)

func (r *reading) reportCUE(what string, err error) {
	for _, err := range errors.Errors(err) {
		var at finding.Position
		if positions := errors.Positions(err); len(positions) > 0 {
			at = cuePosition(positions[0])
		}
		format, args := err.Msg()
		cause := longText.ReplaceAllString(fmt.Sprintf(format, args...), `"..."`)
		if path := err.Path(); len(path) > 0 {
			cause = strings.Join(path, ".") + ": " + cause
		}
		r.report(at, "%s: %s", what, cause)
	}
}

// evaluated converts the concrete value of the field name.
func (r *reading) evaluated(value cue.Value, name string, wanted *place, depth int) any {
	if wanted != nil {
		at := cuePosition(value.Pos())
		wanted = wanted.sight(r.file, name, at, at)
	}
	if depth > maxDepth {
		r.reportDepth(cuePosition(value.Pos()))
		return nil
	}
	switch value, _ = value.Default(); value.Kind() {
	case cue.StructKind:
		tree := Tree{}
		for fields, _ := value.Fields(); fields.Next(); {
			key := fields.Selector().Unquoted()
			tree[key] = r.evaluated(fields.Value(), key, wanted, depth+1)
		}
		return tree
	case cue.ListKind:
		items := []any{}
		for list, _ := value.List(); list.Next(); {
			items = append(items, r.evaluated(list.Value(), strconv.Itoa(len(items)), wanted, depth+1))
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
		r.report(cuePosition(value.Pos()), "single quotes make bytes in CUE; put text in double quotes")
	}
	return nil
}
