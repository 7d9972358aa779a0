package importer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
)

// check runs the fleet's checks on the values, and reports at the source. It
// returns the faulty fields that must not be written out.
func check(ctx context.Context, f *factor.Fleet, report *source.Report) ([]secretField, error) {
	found, err := vet(ctx, f.Values.Data().(values.Tree))
	if len(found) == 0 {
		return nil, err
	}
	hidden, err := behindBadNames(ctx, f, found)
	if err != nil {
		return nil, err
	}

	parts := map[factor.Part]*tree.Node{}
	for _, section := range f.Values.Children {
		for _, part := range section.Children {
			parts[factor.Part{Section: section.Key, Name: part.Key}] = part
		}
	}
	var secrets []secretField
	for _, fault := range slices.Concat(found, hidden) {
		part, field := partAt(f, fault.Place)
		if part.Section == values.Networks && field == "cidr" && parts[part].Get("cidr") == nil {
			continue
		}
		if fault.Other != nil {
			other, field := partAt(f, *fault.Other)
			for _, origin := range f.Origins[other] {
				fault.Other.Position = nearest(origin.Node, field).At
			}
		}
		if len(f.Origins[part]) == 0 {
			report.Findings = append(report.Findings, fault)
		}
		// A mistake in a shared part is in each machine that it came from.
		for _, origin := range f.Origins[part] {
			node, own := nearest(origin.Node, field), fault
			if node.Explained || part.Section != values.Machines && overrides(origin.Node, parts[part], field) {
				continue
			}
			if secret, is := asSecret(origin.Node, field); is && fault.Other == nil {
				secrets = append(secrets, secret)
				own.Message += "; it is left out"
			}
			if slices.Contains(report.Unquotable, node.At.File) {
				own.Message = masked(own.Message, node.Text())
			}
			own.Place = finding.Place{Position: node.At, Machine: origin.Machine, Field: field}
			report.Findings = append(report.Findings, own)
		}
	}
	return secrets, nil
}

func vet(ctx context.Context, fields values.Tree) (finding.List, error) {
	err := fleet.Vet(ctx, &values.Values{Tree: fields})
	if found, ok := errors.AsType[finding.List](err); ok {
		return found, nil
	}
	return nil, err
}

// partAt returns the machine or shared part that a place is in, and the path
// from there. A part's name may hold dots.
func partAt(f *factor.Fleet, place finding.Place) (factor.Part, string) {
	if place.Machine != "" {
		return factor.Part{Section: values.Machines, Name: place.Machine}, place.Field
	}
	steps := strings.Split(place.Field, ".")
	for end := len(steps); end > 1; end-- {
		if part := (factor.Part{Section: steps[0], Name: strings.Join(steps[1:end], ".")}); f.Origins[part] != nil {
			return part, strings.Join(steps[end:], ".")
		}
	}
	return factor.Part{}, place.Field
}

// nearest returns a field, or else the nearest one around it.
func nearest(node *tree.Node, field string) *tree.Node {
	trail, _ := node.Trail(field)
	return trail[len(trail)-1]
}

// overrides says whether a machine has its own value for a shared part's scalar.
func overrides(machine, part *tree.Node, field string) bool {
	shared := nearest(part, field).Value
	return shared != nil && nearest(machine, field).Value != shared
}
