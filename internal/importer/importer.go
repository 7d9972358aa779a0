// Package importer turns Tinkerbell's objects and EKS Anywhere's hardware.csv
// into fleet values:
//
//	sheet    reads a CSV's rows, and keeps its passwords in
//	source   reads objects, each field with its place in the user's file
//	convert  gives each field a home in a machine's values, or passes it through
//	factor   moves what machines share into models, pools and networks
//
// This package then has the fleet's own checks judge the result, leads their
// findings back to the source, and writes the values and the Secrets.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/convert"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
)

// Result is an import, which has values even if it has findings.
type Result struct {
	// Findings are at their places in the source.
	Findings finding.List
	// Notes say what was left out or assumed.
	Notes []string

	values    *tree.Node
	namespace string
	secrets   []source.Object
}

// Import converts an inventory. With a namespace, it takes only the Hardware
// that is in it or in none.
func Import(ctx context.Context, inv *source.Inventory, namespace string) (*Result, error) {
	if namespace != "" {
		keepNamespace(inv, namespace)
	}
	if len(inv.Hardware) == 0 {
		if len(inv.Findings) > 0 {
			inv.Findings.Sort()
			return nil, inv.Findings
		}
		return nil, errors.Join(errors.New("found no machine: no Hardware of tinkerbell.org/v1alpha1, and no row of a hardware.csv"), noted(inv.Notes))
	}

	converted := convert.Inventory(inv)
	factored := factor.Machines(converted.Machines)
	secrets, err := check(ctx, factored, &inv.Report)
	if err != nil {
		return nil, err
	}
	if len(secrets) > 0 {
		for _, secret := range secrets {
			secret.withhold()
		}
		// A made-up name is a hash of its part, and must not be one of a secret.
		factored = factor.Machines(converted.Machines)
	}

	// The checks ran without these, since Tinkerbell's objects cost more to work out.
	settings := []*tree.Node{{Key: "output", Value: "tinkerbell"}}
	if name := partOf(converted.Machines, &inv.Report); name != "" {
		settings = slices.Insert(settings, 0, &tree.Node{Key: "partOf", Value: name})
	}
	factored.Values.Children = append(settings, factored.Values.Children...)

	inv.Findings.Sort()
	return &Result{
		Findings: inv.Findings, Notes: counted(inv.Notes),
		values: factored.Values, namespace: cmp.Or(namespace, converted.Namespace), secrets: converted.Secrets,
	}, nil
}

func keepNamespace(inv *source.Inventory, namespace string) {
	inv.Hardware = slices.DeleteFunc(inv.Hardware, func(hardware source.Object) bool {
		elsewhere := cmp.Or(hardware.Namespace(), namespace) != namespace
		if elsewhere {
			inv.Note("skipped Hardware in the namespace " + hardware.Namespace())
		}
		return elsewhere
	})
}

// partOf returns the fleet's name, if all its machines have the same.
func partOf(machines []*convert.Machine, report *source.Report) string {
	name := machines[0].PartOf
	if slices.ContainsFunc(machines, func(m *convert.Machine) bool { return m.PartOf != name }) {
		report.Note("left out the label app.kubernetes.io/part-of, which differs between machines and is one for a fleet")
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
		lines[i] = finding.Finding{Message: "note: " + note}.String()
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
