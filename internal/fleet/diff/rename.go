package diff

import (
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

// Rename is one machine under a new name.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// findRenames pairs a name that has gone with a new one that has its id, one of its MACs or
// its serial number. If the serial numbers differ, only a network card has moved.
func findRenames(before, after machines) (renames []Rename) {
	gone := map[string]string{}
	for _, name := range before.names() {
		if after[name] == nil {
			for _, key := range keysOf(before[name]) {
				gone[key] = name
			}
		}
	}
	taken := map[string]bool{}
	for _, name := range after.names() {
		if before[name] != nil {
			continue
		}
		for _, key := range keysOf(after[name]) {
			from := gone[key]
			if old, next := serialOf(before[from]), serialOf(after[name]); from != "" && !taken[from] && (old == next || old == "" || next == "") {
				renames, taken[from] = append(renames, Rename{from, name}), true
				break
			}
		}
	}
	return renames
}

func serialOf(hardware module.Object) string {
	return strings.ToUpper(values.Get[string](hardware, "spec", "attributes", "serial"))
}

func keysOf(hardware module.Object) []string {
	keys := []string{values.Get[string](hardware, "spec", "instance", "id")}
	ports := values.Get[values.Tree](hardware, "spec", "attributes", "interfaces")
	for _, port := range slices.Sorted(maps.Keys(ports)) {
		keys = append(keys, values.Get[string](ports, port, "mac"))
	}
	return slices.DeleteFunc(append(keys, serialOf(hardware)), func(key string) bool { return key == "" })
}

// apply gives the old Hardware the new name, so that only its other changes are left.
func (r Rename) apply(before, after machines) {
	hardware := before[r.From]
	delete(before, r.From)
	before[r.To] = hardware
	values.Get[values.Tree](hardware, "metadata")["name"] = r.To
	instance := values.Get[values.Tree](hardware, "spec", "instance")
	if instance["hostname"] == r.From && values.Get[string](after[r.To], "spec", "instance", "hostname") == r.To {
		instance["hostname"] = r.To
	}
}
