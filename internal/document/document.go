// Package document reads YAML, JSON and CUE into one tree of Nodes, each with its
// line and column, so that a mistake can be shown where it is written.
//
// YAML, JSON and CUE read a file that a person keeps, and report whatever may not
// mean what it seems to. SplitYAML and JSONStream read the streams of objects
// that other tools print, and leave it to the caller to judge each field.
//
// No finding quotes a value, since that may be a password.
package document

import "wrought.dev/wrought/internal/finding"

// MaxDepth is how deeply a document may nest. The deepest field of the values is at 14.
const MaxDepth = 64

// Document is a file that holds one value.
type Document struct {
	// Root is nil if the file is empty, cannot be parsed, or is a Program.
	Root     *Node
	Findings finding.List
	// TopKeys are the keys at the top of the file, also those that Root lacks for a finding.
	TopKeys map[string]TopKey

	// Program is set for CUE that is more than data.
	Program *Program
	// Embeds are the paths of the files that such CUE embeds.
	Embeds []string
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

func (d *Document) reportDepth(at finding.Position) {
	d.report(at, finding.Limit, "nested more deeply than the limit of %d levels", MaxDepth)
}
