package values

import (
	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/document/program"
	"wrought.dev/wrought/internal/finding"
)

// run evaluates a CUE program, and returns what a file of plain data would hold
// in its place. The root is nil after a finding.
func (c *content) run(path string, text []byte, syntax *ast.File) (root *document.Node, topKeys map[string]document.TopKey) {
	compiled, findings := program.Compile(path, text, syntax)
	if c.embeds, c.findings = compiled.Embeds, findings; len(findings) > 0 {
		return nil, nil
	}
	value := compiled.Value.LookupPath(cue.ParsePath(valuesKey))
	if !value.Exists() {
		c.report(startOf(path), finding.MissingField, "there is no top-level field values")
		return nil, nil
	}
	values := c.evaluate(compiled, value)
	if values == nil {
		return nil, nil
	}
	c.noteLoops(compiled, values)
	if len(c.constraints) > 0 {
		c.program = compiled
	}

	// A program may have fields of its own, but a section that nothing refers to
	// has slipped out from under values.
	root, topKeys = &document.Node{}, map[string]document.TopKey{}
	for _, section := range Sections {
		if slipped := compiled.Value.LookupPath(cue.ParsePath(section)); slipped.Exists() && !isReferredTo(syntax, section) {
			topKeys[section] = document.TopKey{At: compiled.Position(slipped.Pos())}
		}
	}
	root.Put(values, valuesKey)
	return root, topKeys
}

// evaluate returns the program's values, or nil after a finding.
func (c *content) evaluate(compiled *program.Program, values cue.Value) *document.Node {
	node, findings := compiled.Evaluate(values, func(value cue.Value, path finding.Path, node *document.Node) {
		c.noteConstraints(compiled, value, path, node)
	})
	c.findings = append(c.findings, findings...)
	return node
}

func isReferredTo(syntax *ast.File, name string) (found bool) {
	ast.Walk(syntax, nil, func(node ast.Node) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name && ident.Scope == syntax {
			found = true
		}
	})
	return found
}
