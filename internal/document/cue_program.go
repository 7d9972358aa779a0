package document

import (
	"path/filepath"
	"strconv"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/finding"
)

// Program is a compiled CUE file.
type Program struct {
	Syntax *ast.File
	Value  cue.Value
	file   string
}

func compile(file string, text []byte, syntax *ast.File) (d Document) {
	program := &Program{Syntax: syntax, file: file}
	var err error
	if program.Value, d.Embeds, err = build(file, text, syntax); err != nil {
		d.Findings = program.explain("CUE", err)
	} else {
		d.Program = program
	}
	return d
}

// Position returns a position in the program's file. It has no line if pos is in
// a file that the program embeds.
func (p *Program) Position(pos token.Pos) finding.Position {
	if !p.isOwn(pos) {
		return finding.Position{File: p.file}
	}
	return cuePosition(p.file, pos)
}

func (p *Program) isOwn(pos token.Pos) bool {
	return filepath.Base(pos.Filename()) == filepath.Base(p.file)
}

// StructVisitor is given each struct that is evaluated, and the map that it became.
// The path is valid only during the call.
type StructVisitor func(value cue.Value, path finding.Path, node *Node)

// Evaluate converts the value of one of the program's top-level fields, which must
// be concrete. It returns a Node or else findings.
func (p *Program) Evaluate(value cue.Value, visit StructVisitor) (*Node, finding.List) {
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, p.explain("CUE", err)
	}
	e := &evaluation{program: p, visit: visit}
	if node := e.node(value, nil); len(e.Findings) == 0 {
		return node, nil
	}
	return nil, e.Findings
}

type evaluation struct {
	Document
	program *Program
	visit   StructVisitor
}

func (e *evaluation) node(value cue.Value, path finding.Path) *Node {
	node := &Node{At: e.program.Position(value.Pos()), Kind: Null}
	if len(path) >= MaxDepth {
		e.reportDepth(node.At)
		return node
	}
	switch value, _ = value.Default(); value.Kind() {
	case cue.StructKind:
		node.Kind = Map
		for fields, _ := value.Fields(); fields.Next(); {
			key := fields.Selector().Unquoted()
			field := e.node(fields.Value(), append(path, key))
			field.Key, node.Children = key, append(node.Children, field)
		}
		e.visit(value, path, node)
	case cue.ListKind:
		node.Kind = List
		for list, _ := value.List(); list.Next(); {
			node.Children = append(node.Children, e.node(list.Value(), append(path, strconv.Itoa(len(node.Children)))))
		}
	case cue.IntKind, cue.FloatKind:
		digits, _ := value.MarshalJSON()
		node.Kind, node.Raw = Number, string(digits)
	case cue.StringKind:
		node.Kind = Text
		node.Raw, _ = value.String()
	case cue.BoolKind:
		truth, _ := value.Bool()
		node.Kind, node.Raw = Bool, strconv.FormatBool(truth)
	case cue.BytesKind:
		e.report(e.program.Position(value.Pos()), finding.InvalidValue, "single quotes make bytes in CUE; put text in double quotes")
	}
	return node
}
