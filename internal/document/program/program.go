// Package program evaluates a CUE file that is more than data, into document's Nodes.
package program

import (
	"path/filepath"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// Program is a compiled CUE file.
type Program struct {
	Syntax *ast.File
	Value  cue.Value
	// Embeds are the paths of the files that it embeds.
	Embeds []string
	file   string
}

// Compile compiles a file on its own. After a finding, only Embeds is of use.
func Compile(file string, text []byte, syntax *ast.File) (*Program, finding.List) {
	p := &Program{Syntax: syntax, file: file}
	var err error
	p.Value, p.Embeds, err = build(file, text, syntax)
	return p, document.ExplainCUE("CUE", err, p.errorAt)
}

func (p *Program) errorAt(err errors.Error) finding.Position {
	for _, pos := range errors.Positions(err) {
		if p.isOwn(pos) {
			return p.Position(pos)
		}
	}
	if !p.Value.Exists() || len(err.Path()) == 0 {
		return finding.Position{File: p.file}
	}
	return p.Position(p.Value.LookupPath(cue.ParsePath(strings.Join(err.Path(), "."))).Pos())
}

// Position returns a position in the program's file. It has no line if pos is in
// a file that the program embeds.
func (p *Program) Position(pos token.Pos) finding.Position {
	if !p.isOwn(pos) {
		return finding.Position{File: p.file}
	}
	return document.CUEPosition(p.file, pos)
}

func (p *Program) isOwn(pos token.Pos) bool {
	return filepath.Base(pos.Filename()) == filepath.Base(p.file)
}

// StructVisitor is given each struct that is evaluated, and the map that it became.
// The path is valid only during the call.
type StructVisitor func(value cue.Value, path finding.Path, node *document.Node)

// Evaluate converts the value of one of the program's top-level fields, which must
// be concrete. It returns a Node or else findings.
func (p *Program) Evaluate(value cue.Value, visit StructVisitor) (*document.Node, finding.List) {
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, document.ExplainCUE("CUE", err, p.errorAt)
	}
	e := &evaluation{program: p, visit: visit}
	if node := e.node(value, nil); len(e.findings) == 0 {
		return node, nil
	}
	return nil, e.findings
}

type evaluation struct {
	findings finding.List
	program  *Program
	visit    StructVisitor
}

func (e *evaluation) node(value cue.Value, path finding.Path) *document.Node {
	node := &document.Node{At: e.program.Position(value.Pos()), Kind: document.Null}
	if len(path) >= document.MaxDepth {
		e.findings = append(e.findings, document.NestsTooDeeply(node.At))
		return node
	}
	switch value, _ = value.Default(); value.Kind() {
	case cue.StructKind:
		node.Kind = document.Map
		for fields, _ := value.Fields(); fields.Next(); {
			key := fields.Selector().Unquoted()
			field := e.node(fields.Value(), append(path, key))
			field.Key, node.Children = key, append(node.Children, field)
		}
		e.visit(value, path, node)
	case cue.ListKind:
		node.Kind = document.List
		for list, _ := value.List(); list.Next(); {
			node.Children = append(node.Children, e.node(list.Value(), append(path, strconv.Itoa(len(node.Children)))))
		}
	case cue.IntKind, cue.FloatKind:
		digits, _ := value.MarshalJSON()
		node.Kind, node.Raw = document.Number, string(digits)
	case cue.StringKind:
		node.Kind = document.Text
		node.Raw, _ = value.String()
	case cue.BoolKind:
		truth, _ := value.Bool()
		node.Kind, node.Raw = document.Bool, strconv.FormatBool(truth)
	case cue.BytesKind:
		e.findings = append(e.findings, finding.At(e.program.Position(value.Pos()), finding.InvalidValue, "single quotes make bytes in CUE; put text in double quotes"))
	}
	return node
}
