package importer

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
	"wrought.dev/wrought/internal/values"
)

// aboutSecret matches the findings whose field must not be written out. Any
// other faulty value stays, for the user to mend in the values.
var aboutSecret = regexp.MustCompile(`password|private key`)

// check runs the fleet's checks on the values, and reports at the source.
func check(ctx context.Context, f *factor.Fleet, report *source.Report) error {
	found, err := vet(ctx, f.Values.Data().(values.Tree))
	if len(found) == 0 {
		return err
	}
	hidden, err := behindBadNames(ctx, f, found)
	if err != nil {
		return err
	}

	parts := map[factor.Part]*tree.Node{}
	for _, section := range f.Values.Children {
		for _, part := range section.Children {
			parts[factor.Part{Section: section.Key, Name: part.Key}] = part
		}
	}
	for _, fault := range append(found, hidden...) {
		part, field := partAt(f, fault.Place)
		if part.Section == values.Networks && field == "cidr" && parts[part].Get("cidr") == nil {
			continue
		}
		if fault.Other != nil {
			other, field := partAt(f, *fault.Other)
			for _, origin := range f.Origins[other] {
				fault.Other.Position = position(origin.Node, field)
			}
		}
		if aboutSecret.MatchString(fault.Message) && parts[part] != nil {
			// The source's nodes still have positions to give.
			defer withhold(parts[part], field)
			fault.Message += "; it is left out"
		}
		// A mistake in a shared part is in each machine that it came from.
		for _, origin := range f.Origins[part] {
			fault.Place = finding.Place{Position: position(origin.Node, field), Machine: origin.Machine, Field: field}
			report.Findings = append(report.Findings, fault)
		}
		if len(f.Origins[part]) == 0 {
			report.Findings = append(report.Findings, fault)
		}
	}
	return nil
}

func vet(ctx context.Context, fields values.Tree) (finding.List, error) {
	// The objects are not needed, and Tinkerbell's cost more to work out.
	delete(fields, "output")
	err := fleet.Vet(ctx, &values.Values{Tree: fields})
	if found, ok := errors.AsType[finding.List](err); ok {
		return found, nil
	}
	return nil, err
}

// behindBadNames finds the secrets of the machines that the checks passed over
// for their names, since those are written out too.
func behindBadNames(ctx context.Context, f *factor.Fleet, found finding.List) (finding.List, error) {
	fields := f.Values.Data().(values.Tree)
	standIns, names, known := values.Tree{}, map[string]string{}, map[finding.Place]bool{}
	for i, fault := range found {
		if known[fault.Place] = true; fault.Machine != "" && fault.Field == "" {
			name := "machine-" + strconv.Itoa(i)
			standIns[name], names[name] = values.Get[values.Tree](fields, values.Machines, fault.Machine), fault.Machine
		}
	}
	fields[values.Machines] = standIns
	again, err := vet(ctx, fields)
	var hidden finding.List
	for _, fault := range again {
		if fault.Machine = names[fault.Machine]; fault.Machine != "" && !known[fault.Place] && aboutSecret.MatchString(fault.Message) {
			hidden = append(hidden, fault)
		}
	}
	return hidden, err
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

// position returns where a field, or the nearest one around it, came from.
func position(node *tree.Node, field string) finding.Position {
	trail, _ := node.Trail(field)
	return trail[len(trail)-1].At
}

func withhold(part *tree.Node, field string) {
	if trail, whole := part.Trail(field); whole && len(trail) > 1 {
		parent, secret := trail[len(trail)-2], trail[len(trail)-1]
		parent.Children = slices.DeleteFunc(slices.Clone(parent.Children), func(child *tree.Node) bool { return child == secret })
	}
}
