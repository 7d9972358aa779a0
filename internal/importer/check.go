package importer

import (
	"context"
	"errors"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/inventory"
)

// check runs the fleet's checks on the values, and reports at the source. It
// returns the invalid fields that must not be written out.
func check(ctx context.Context, f *factor.Fleet, inv *inventory.Inventory) ([]secretField, error) {
	found, err := vet(ctx, f.Values.Data().(values.Tree))
	if len(found) == 0 {
		return nil, err
	}
	hidden, err := behindBadNames(ctx, f, found)
	if err != nil {
		return nil, err
	}

	parts := map[values.Part]*document.Node{}
	for _, section := range f.Values.Children {
		for _, part := range section.Children {
			parts[values.Part{Section: section.Key, Name: part.Key}] = part
		}
	}
	var secrets []secretField
	for _, mistake := range slices.Concat(found, hidden) {
		part, field := partAt(mistake.Place)
		// The source has already said why a network has no cidr.
		if part.Section == values.Networks && field.Is("cidr") && parts[part].Get("cidr") == nil {
			continue
		}
		if mistake.Other != nil {
			other, field := partAt(*mistake.Other)
			for _, origin := range f.Origins[other] {
				mistake.Other.Position = nearest(origin.Node, field).At
			}
		}
		if len(f.Origins[part]) == 0 {
			inv.Report(mistake)
		}
		// A mistake in a shared part is in each machine that it came from.
		for _, origin := range f.Origins[part] {
			node, own := nearest(origin.Node, field), mistake
			if inv.Explained[node] || part.Section != values.Machines && overrides(origin.Node, parts[part], field) {
				continue
			}
			if secret, is := asSecret(origin.Node, field); is && mistake.Other == nil {
				secrets = append(secrets, secret)
				own.Message += "; it is left out"
			}
			if slices.Contains(inv.Unquotable, node.At.File) {
				own.Message = masked(own.Message, node.Text())
			}
			own.Place = finding.Place{Position: node.At, Machine: origin.Machine, Field: field}
			inv.Report(own)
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

// partAt returns the machine or shared part that a place is in, and the path from there.
func partAt(place finding.Place) (values.Part, finding.Path) {
	if place.Machine != "" {
		return values.Part{Section: values.Machines, Name: place.Machine}, place.Field
	}
	return values.PartAt(place.Field)
}

// nearest returns a field, or else the nearest one around it.
func nearest(node *document.Node, field finding.Path) *document.Node {
	node, _ = node.Nearest(field)
	return node
}

// overrides says whether a machine has its own value for a shared part's scalar.
func overrides(machine, part *document.Node, field finding.Path) bool {
	shared := nearest(part, field)
	return shared.IsScalar() && !nearest(machine, field).Equal(shared)
}
