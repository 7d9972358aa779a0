// Package source reads Tinkerbell's objects from manifests, from a cluster and
// from EKS Anywhere's hardware.csv, whose rows it reads as the objects that they
// stand for. It checks only that each field is known and of the right kind.
package source

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"wrought.dev/wrought/internal/document/text"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/tree"
)

// Object is a Kubernetes object, with the fields metadata and spec or data.
type Object struct {
	*tree.Node
	// Facts are attributes that a source gives beside the Hardware.
	Facts *tree.Node
	// UserDataOwners come from a Hardware's managed fields.
	UserDataOwners []Owner
}

// Name is the object's name.
func (o Object) Name() string { return o.Get("metadata", "name").Text() }

// Namespace is the object's namespace, if it has one.
func (o Object) Namespace() string { return o.Get("metadata", "namespace").Text() }

// Report is what the user must be told.
type Report struct {
	Findings finding.List
	// Notes say what was left out or assumed, once for each time.
	Notes []string
	// Unquotable are the files whose values no finding may show.
	Unquotable []string
}

// Fault adds a finding.
func (r *Report) Fault(at finding.Position, machine, field, format string, args ...any) {
	r.Findings = append(r.Findings, finding.Finding{
		Place:   finding.Place{Position: at, Machine: machine, Field: field},
		Message: fmt.Sprintf(format, args...),
	})
}

// Note adds a note.
func (r *Report) Note(note string) { r.Notes = append(r.Notes, note) }

// Add adds another report.
func (r *Report) Add(other Report) {
	r.Findings = append(r.Findings, other.Findings...)
	r.Notes = append(r.Notes, other.Notes...)
	r.Unquotable = append(r.Unquotable, other.Unquotable...)
}

// Inventory is all that was read.
type Inventory struct {
	Hardware, Machines, Secrets []Object
	Report
}

// Add adds another inventory.
func (inv *Inventory) Add(other *Inventory) {
	inv.Hardware = append(inv.Hardware, other.Hardware...)
	inv.Machines = append(inv.Machines, other.Machines...)
	inv.Secrets = append(inv.Secrets, other.Secrets...)
	inv.Report.Add(other.Report)
}

// Files reads files, of which - is stdin.
func Files(paths []string, stdin io.Reader, options CSVOptions) (*Inventory, error) {
	sheets, err := newCSVReader(options)
	if err != nil {
		return nil, err
	}
	inv := &Inventory{}
	for _, path := range paths {
		read := text.ReadFile
		if path == values.Stdin {
			read = func(name string) ([]byte, error) { return text.Read(name, stdin) }
		}
		content, err := read(path)
		if err != nil {
			return nil, err
		}
		inv.Add(readText(path, content, sheets))
	}
	return inv, sheets.checkKept()
}

func readText(name string, text []byte, sheets *csvReader) *Inventory {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml":
		return readManifests(name, text)
	case ".json", ".jsonl":
		roots, broken := parseJSON(text)
		return readJSON(name, len(text), roots, broken)
	case ".csv", ".tsv":
		return sheets.read(name, text)
	}
	if sheets.HasHeader(text) {
		return sheets.read(name, text)
	}
	return readManifests(name, text)
}
