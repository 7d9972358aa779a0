// Package bundle splits a fleet into Timoni instances that each fit a Secret.
//
// Timoni keeps an instance's values and inventory in one Secret of at most
// 1 MiB, twice over while the set of objects changes. A machine's instance
// follows from its own site, rack, size and name, so that adding a machine
// moves no other.
package bundle

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

const maxName = 40

// Instance is one Timoni instance of a bundle.
type Instance struct {
	Name string
	// Fleet has the instance's settings, and the machines of all instances.
	Fleet *values.Fleet
	// Machines are the instance's own, sorted.
	Machines []schemas.ObjectName
}

// Values returns what Timoni is given for the instance.
func (in Instance) Values() values.Tree { return in.Fleet.Slice(in.Machines) }

// Split returns the instances of the bundle name. The first has the bundle's
// own name and no machines, and owns the CRD.
func Split(name string, fleet *values.Fleet) ([]Instance, error) {
	if len(name) > maxName {
		return nil, fmt.Errorf("a bundle's name has at most %d characters, to leave room for its racks'", maxName)
	}
	fleet = fleet.InBundle(schemas.Name(name))
	instances := []Instance{{Name: name, Fleet: fleet}}
	fleet = fleet.WithoutCRD()

	racks := map[string][]schemas.ObjectName{}
	for _, machine := range fleet.MachineNames() {
		rack := home(name, fleet, machine)
		racks[rack] = append(racks[rack], machine)
	}
	for _, rack := range slices.Sorted(maps.Keys(racks)) {
		parts, err := fit(fleet, rack, racks[rack], 0)
		if err != nil {
			return nil, err
		}
		instances = append(instances, parts...)
	}
	return instances, nil
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// home is the instance that a machine is in while that has room.
func home(bundle string, fleet *values.Fleet, name schemas.ObjectName) string {
	machine := fleet.Machines[name]
	own, shared := location(machine.Attributes), location(new(fleet.Models[machine.Model]))
	words := []string{string(cmp.Or(own.Site, shared.Site)), string(cmp.Or(own.Rack, shared.Rack))}
	switch {
	case words[1] == "":
		words[1] = "unracked-" + digit(name, 0)
	case textSize(fleet.Written(values.Part{Section: values.Machines, Name: string(name)}), 0) > budget/fullRack:
		words = append(words, "large", digit(name, 0))
	}
	rack := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(strings.Join(words, "-")), "-"), "-")
	return shorten(bundle + "-" + rack)
}

func location(attributes *schemas.AttributeValues) schemas.Location {
	if attributes == nil || attributes.Location == nil {
		return schemas.Location{}
	}
	return *attributes.Location
}

// shorten leaves room in a name of 63 characters for the suffixes of fit.
func shorten(name string) string {
	const room = 52
	if len(name) <= room {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", strings.TrimRight(name[:room-9], "-."), sum[:4])
}

// digit spreads machines evenly over sixteen groups, anew at each depth.
func digit(machine schemas.ObjectName, depth int) string {
	sum := sha256.Sum256([]byte(machine))
	return fmt.Sprintf("%x", sum[depth]%16)
}

// fit returns one instance, or splits the machines until each part fits.
func fit(fleet *values.Fleet, name string, machines []schemas.ObjectName, depth int) ([]Instance, error) {
	whole := Instance{Name: name, Fleet: fleet, Machines: machines}
	size := storedSize(whole)
	if size <= budget {
		return []Instance{whole}, nil
	}
	if len(machines) == 1 {
		return nil, fmt.Errorf("%s takes %d KiB with its model, pool and networks, and an instance holds %d KiB; shorten its user data", machines[0], size>>10, budget>>10)
	}

	groups := map[string][]schemas.ObjectName{}
	for _, machine := range machines {
		group := digit(machine, depth+1)
		groups[group] = append(groups[group], machine)
	}
	if depth == 0 {
		// No rack's name has a dot.
		name += "."
	}
	var instances []Instance
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		parts, err := fit(fleet, name+group, groups[group], depth+1)
		if err != nil {
			return nil, err
		}
		instances = append(instances, parts...)
	}
	return instances, nil
}
