package importer

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/tree"
)

// A faulty value stays in the values for the user to mend, unless its field is
// one in which the fleet's checks look for secrets.

// searchedField matches those fields: the data for the OS, an RPC's headers, and
// the parts of the pass-through that are searched whole.
var searchedField = regexp.MustCompile(
	`^instance\.(userData|vendorData|tinkerbell\.(interfaces|machine|machine\..*\.staticHeaders\..*|hardware\.(metadata\.(instance\.)?)?[^.]+))$`)

// secretField is a field of a machine that is not written out.
type secretField struct{ parent, node *tree.Node }

// asSecret returns a faulty field, and whether it may hold a secret.
func asSecret(machine *tree.Node, field string) (secretField, bool) {
	trail, whole := machine.Trail(field)
	if !whole || len(trail) < 2 {
		return secretField{}, false
	}
	found := secretField{trail[len(trail)-2], trail[len(trail)-1]}
	// A URL has its password before an @.
	return found, searchedField.MatchString(field) && found.node.Key != "agentID" || strings.Contains(found.node.Text(), "@")
}

func (s secretField) withhold() {
	s.parent.Children = slices.DeleteFunc(slices.Clone(s.parent.Children), func(child *tree.Node) bool { return child == s.node })
}

// masked hides a value where a message has it as a word.
func masked(message, value string) string {
	if value == "" {
		return message
	}
	word := regexp.MustCompile(`(?i)(^|[ "])` + regexp.QuoteMeta(strings.ToValidUTF8(value, "")) + `($|[ ",;])`)
	return word.ReplaceAllString(message, "$1***$2")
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
	if len(standIns) == 0 {
		return nil, nil
	}
	fields[values.Machines] = standIns
	again, err := vet(ctx, fields)
	var hidden finding.List
	for _, fault := range again {
		fault.Machine = names[fault.Machine]
		for _, origin := range f.Origins[factor.Part{Section: values.Machines, Name: fault.Machine}] {
			if _, secret := asSecret(origin.Node, fault.Field); secret && fault.Other == nil && !known[fault.Place] {
				hidden = append(hidden, fault)
			}
		}
	}
	return hidden, err
}
