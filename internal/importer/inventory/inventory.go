// Package inventory is what every source of an import yields: machines, in the
// fields of the fleet's values, with each field at its position in the source.
package inventory

import (
	"cmp"
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// Inventory is all that the sources hold.
type Inventory struct {
	Entries []Entry
	// Secrets and BMCs wait for a machine that names them, which may be in another file.
	Secrets, BMCs Index
	// BMCHosts counts the BMCs at each BareHost.
	BMCHosts map[string]int

	Findings finding.List
	// Notes say what was left out or assumed, once for each time.
	Notes []string
	// Unquotable are the files whose values no finding may show.
	Unquotable []string
	// Explained are the nodes of which a finding already says what is wrong.
	Explained map[*document.Node]bool
}

// Entry is a machine in a source.
type Entry struct {
	// Name and Namespace are nil where the source gives none.
	Name, Namespace *document.Node
	At              finding.Position
	// Fill gives the machine its fields. It runs once all sources are read, since a
	// machine may be skipped or renamed, or refer to what a later file holds.
	Fill func(*Draft)
}

// New returns an empty inventory.
func New() *Inventory {
	return &Inventory{Secrets: Index{}, BMCs: Index{}, BMCHosts: map[string]int{}, Explained: map[*document.Node]bool{}}
}

// Merge adds what was read into another inventory.
func (inv *Inventory) Merge(other *Inventory) {
	inv.Entries = append(inv.Entries, other.Entries...)
	inv.Secrets.merge(other.Secrets)
	inv.BMCs.merge(other.BMCs)
	for host, count := range other.BMCHosts {
		inv.BMCHosts[host] += count
	}
	inv.Findings = append(inv.Findings, other.Findings...)
	inv.Notes = append(inv.Notes, other.Notes...)
	inv.Unquotable = append(inv.Unquotable, other.Unquotable...)
}

// Report adds findings.
func (inv *Inventory) Report(found ...finding.Finding) { inv.Findings = append(inv.Findings, found...) }

// Note adds a note.
func (inv *Inventory) Note(note string) { inv.Notes = append(inv.Notes, note) }

// KeepNamespace drops the machines that are in another namespace.
func (inv *Inventory) KeepNamespace(namespace string) {
	inv.Entries = slices.DeleteFunc(inv.Entries, func(entry Entry) bool {
		elsewhere := cmp.Or(entry.Namespace.Text(), namespace) != namespace
		if elsewhere {
			inv.Note("skipped Hardware in the namespace " + entry.Namespace.Text())
		}
		return elsewhere
	})
}

// Fleet is the machines of an inventory.
type Fleet struct {
	// Machines are in the order of their names.
	Machines  []*Machine
	Namespace string
	// Secrets are those that the BMCs use.
	Secrets []Object
}

// Fleet uses up the entries. Each becomes a machine, under a name that no other has.
func (inv *Inventory) Fleet() *Fleet {
	fleet := &Fleet{Namespace: inv.namespace()}
	slices.SortStableFunc(inv.Entries, func(a, b Entry) int { return cmp.Compare(a.Name.Text(), b.Name.Text()) })

	var first *document.Node
	for i, entry := range inv.Entries {
		d := newDraft(inv, fleet, entry)
		switch {
		case d.Key == "":
			d.Reportf(d.Node, finding.Path{"metadata", "name"}, finding.MissingField, "is missing")
			d.Key = fmt.Sprintf("unnamed-%d", i)
		case d.Key == first.Text():
			d.Reportf(d.Node, finding.Path{"metadata", "name"}, finding.Duplicate, "the name is given twice")
			inv.Findings[len(inv.Findings)-1].Other = &finding.Place{Position: first.At, Machine: d.Key}
			d.Key = fmt.Sprintf("%s-repeat-%d", d.Key, i)
		default:
			first = entry.Name
		}
		entry.Fill(d)
		fleet.Machines = append(fleet.Machines, d.finish())
	}
	inv.Entries = nil
	inv.Notes = slices.Concat(inv.Notes, inv.BMCs.unused(), inv.Secrets.unused())
	return fleet
}

// namespace returns the machines' one namespace.
func (inv *Inventory) namespace() (name string) {
	for _, entry := range inv.Entries {
		own := entry.Namespace.Text()
		if name = cmp.Or(name, own); cmp.Or(own, name) != name {
			place := finding.Place{Position: entry.Namespace.At, Machine: entry.Name.Text(), Field: finding.Path{"metadata", "namespace"}}
			inv.Report(place.Finding(finding.Conflict, "is %s, and other machines are in %s; a fleet has one namespace, so import each with -n", own, name))
		}
	}
	return name
}
