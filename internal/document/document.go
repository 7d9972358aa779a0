// Package document reads YAML, JSON and CUE into one tree of Nodes, each with its
// line and column, so that a mistake can be shown where it is written.
//
// The functions YAML, JSON and CUE read a file that a person keeps, and report
// whatever may not mean what it seems to. SplitYAML and JSONStream read the
// objects that other tools print, and leave it to the caller to judge each field.
//
// JSON values files go through the CUE reader, since they may have comments.
//
// No finding quotes a value, since that may be a password.
package document

import (
	"cuelang.org/go/cue/ast"

	"wrought.dev/wrought/internal/finding"
)

// MaxDepth is how deeply a document may nest. The deepest field of the values is at 14.
const MaxDepth = 64

// Document is a file that holds one value.
type Document struct {
	// Root is nil if the file is empty, cannot be parsed, or is a program.
	Root     *Node
	Findings finding.List
	// TopKeys are the keys at the top of the file, also those that Root lacks for a finding.
	TopKeys map[string]TopKey

	// Program is set for CUE that is more than data. Package program evaluates it.
	Program *ast.File
}

// TopKey is a key at the top of a file.
type TopKey struct {
	At finding.Position
	// HasAnchor says that its value defines a YAML anchor, at any depth.
	HasAnchor bool
}

func (d *Document) report(at finding.Position, code finding.Code, format string, args ...any) {
	d.Findings = append(d.Findings, finding.At(at, code, format, args...))
}

func (d *Document) reportRepeat(at finding.Position, first *Node) {
	d.report(at, finding.Duplicate, "%s is given twice", first.Key)
	d.Findings[len(d.Findings)-1].Other = &finding.Place{Position: first.KeyAt()}
}

// NestsTooDeeply is the finding for a value below MaxDepth.
func NestsTooDeeply(at finding.Position) finding.Finding {
	return finding.At(at, finding.Limit, "nested more deeply than the limit of %d levels", MaxDepth)
}
