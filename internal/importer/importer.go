// Package importer turns Tinkerbell's objects and EKS Anywhere's hardware.csv
// into fleet values:
//
//	source      reads the files: a CSV with sheet, and objects with tinkerbell/manifests
//	inventory   holds the machines that they yield, each field at its position in the source
//	factor      moves what machines share into models, pools and networks
//	valuesfile  writes the result as a person would
//
// This package then has the fleet's own checks judge the result, leads their
// findings back to the source, and writes the Secrets.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/importer/valuesfile"
)

// Result is an import, which has values even if it has findings.
type Result struct {
	// Findings are at their places in the source.
	Findings finding.List
	// Notes say what was left out or assumed.
	Notes []string

	values    *document.Node
	namespace string
	secrets   []inventory.Object
}

// Import converts an inventory. With a namespace, it takes only the machines
// that are in it or in none.
func Import(ctx context.Context, inv *inventory.Inventory, namespace string) (*Result, error) {
	if namespace != "" {
		inv.KeepNamespace(namespace)
	}
	if len(inv.Entries) == 0 {
		if len(inv.Findings) > 0 {
			inv.Findings.Sort()
			return nil, inv.Findings
		}
		return nil, errors.Join(errors.New("found no machine: no Hardware of tinkerbell.org/v1alpha1, and no row of a hardware.csv"), noted(inv.Notes))
	}

	read := inv.Fleet()
	factored := factor.Machines(read.Machines)
	secrets, err := check(ctx, factored, inv)
	if err != nil {
		return nil, err
	}
	if len(secrets) > 0 {
		for _, secret := range secrets {
			secret.withhold()
		}
		// A made-up name is a hash of its part, and must not be one of a secret.
		factored = factor.Machines(read.Machines)
	}

	// The checks ran without these, since Tinkerbell's objects cost more to work out.
	settings := []*document.Node{{Key: "output", Kind: document.Text, Raw: "tinkerbell"}}
	if name := partOf(read.Machines, inv); name != "" {
		settings = slices.Insert(settings, 0, &document.Node{Key: "partOf", Kind: document.Text, Raw: name})
	}
	factored.Values.Children = append(settings, factored.Values.Children...)

	inv.Findings.Sort()
	return &Result{
		Findings: inv.Findings, Notes: counted(inv.Notes),
		values: factored.Values, namespace: cmp.Or(namespace, read.Namespace), secrets: read.Secrets,
	}, nil
}

// WriteValues writes the fleet's values as YAML.
func (r *Result) WriteValues(w io.Writer) error {
	if r.namespace != "" {
		if _, err := fmt.Fprintf(w, "# These machines belong in the namespace %q: pass it with -n.\n", r.namespace); err != nil {
			return err
		}
	}
	return valuesfile.WriteTree(w, r.values)
}

// partOf returns the fleet's name, if all its machines have the same.
func partOf(machines []*inventory.Machine, inv *inventory.Inventory) string {
	name := machines[0].PartOf
	if slices.ContainsFunc(machines, func(m *inventory.Machine) bool { return m.PartOf != name }) {
		inv.Note("left out the label app.kubernetes.io/part-of, which differs between machines and is one for a fleet")
		return ""
	}
	return name
}

// counted says each note once, with how often it was made.
func counted(notes []string) []string {
	counts := map[string]int{}
	for _, note := range notes {
		counts[note]++
	}
	lines := slices.Sorted(maps.Keys(counts))
	for i, note := range lines {
		if counts[note] > 1 {
			note = fmt.Sprintf("%s (%d times)", note, counts[note])
		}
		lines[i] = finding.Finding{Code: finding.Note, Message: note}.String()
	}
	return lines
}

func noted(notes []string) error {
	var all []error
	for _, line := range counted(notes) {
		all = append(all, errors.New(line))
	}
	return errors.Join(all...)
}
