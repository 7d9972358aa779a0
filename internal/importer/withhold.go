package importer

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/factor"
)

// An invalid value stays in the values for the user to fix, unless its field is
// one in which the fleet's checks look for secrets.

// isSearched says whether a machine's field is one of those: the data for the OS,
// an RPC's headers, or a part of the pass-through that is searched whole.
func isSearched(field finding.Path) bool {
	if len(field) < 3 || !field[:2].Is("instance", "tinkerbell") {
		return field.Is("instance", "userData") || field.Is("instance", "vendorData")
	}
	switch passed := field[2:]; passed[0] {
	case "interfaces":
		return len(passed) == 1
	case "machine":
		return len(passed) == 1 || slices.Contains(passed[:len(passed)-1], "staticHeaders")
	case "hardware":
		parent := passed[:len(passed)-1]
		return parent.Is("hardware") || parent.Is("hardware", "metadata") || parent.Is("hardware", "metadata", "instance")
	}
	return false
}

// secretField is a field of a machine that is not written out.
type secretField struct{ parent, node *document.Node }

// asSecret returns an invalid field, and whether it may hold a secret.
func asSecret(machine *document.Node, field finding.Path) (secretField, bool) {
	node, exact := machine.Nearest(field)
	if !exact || len(field) == 0 {
		return secretField{}, false
	}
	found := secretField{nearest(machine, field[:len(field)-1]), node}
	// A URL has its password before an @.
	return found, isSearched(field) && found.node.Key != "agentID" || strings.Contains(found.node.Text(), "@")
}

func (s secretField) withhold() {
	s.parent.Children = slices.DeleteFunc(slices.Clone(s.parent.Children), func(child *document.Node) bool { return child == s.node })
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
	standIns, names, known := values.Tree{}, map[string]string{}, map[string][]finding.Path{}
	for i, mistake := range found {
		known[mistake.Machine] = append(known[mistake.Machine], mistake.Field)
		if mistake.Machine != "" && len(mistake.Field) == 0 {
			name := "machine-" + strconv.Itoa(i)
			standIns[name], names[name] = values.Get[values.Tree](fields, values.Machines, mistake.Machine), mistake.Machine
		}
	}
	if len(standIns) == 0 {
		return nil, nil
	}
	fields[values.Machines] = standIns
	again, err := vet(ctx, fields)
	var hidden finding.List
	for _, mistake := range again {
		mistake.Machine = names[mistake.Machine]
		isKnown := slices.ContainsFunc(known[mistake.Machine], func(field finding.Path) bool { return field.Is(mistake.Field...) })
		for _, origin := range f.Origins[values.Part{Section: values.Machines, Name: mistake.Machine}] {
			if _, secret := asSecret(origin.Node, mistake.Field); secret && mistake.Other == nil && !isKnown {
				hidden = append(hidden, mistake)
			}
		}
	}
	return hidden, err
}
