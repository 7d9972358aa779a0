package factor

import (
	"cmp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/inventory"
)

// kind says how machines are grouped into models, or into pools.
type kind struct {
	section, key string
	// fields are the machine's fields to share from. A model holds the inside
	// of its one field.
	fields []string
	// given is the part that a machine's labels name.
	given func(*inventory.Machine) string
	// describe returns what machines must have in common, and a name for them.
	describe func(machine *document.Node) (identity, name string)
}

var models = kind{
	section: values.Models, key: "model", fields: []string{"attributes"},
	given: func(m *inventory.Machine) string { return m.Model },
	describe: func(machine *document.Node) (string, string) {
		attributes := machine.Get("attributes")
		var identity strings.Builder
		for _, key := range []string{"arch", "firmware", "vendor", "model", "disks"} {
			identity.WriteString(attributes.Get(key).Fingerprint() + ";")
		}
		name := attributes.Get("vendor").Text() + " " + attributes.Get("model").Text()
		if name == " " {
			name = attributes.Get("arch").Text() + " " + strings.TrimPrefix(attributes.Get("disks", "os", "device").Text(), "/dev/")
		}
		return identity.String(), name
	},
}

var pools = kind{
	section: values.Pools, key: "pool", fields: []string{"labels", "annotations", "instance"},
	given: func(m *inventory.Machine) string { return m.Pool },
	describe: func(machine *document.Node) (string, string) {
		var role *document.Node
		for _, label := range machine.Get("labels").All() {
			if isRole(label.Key) && (role == nil || label.Key < role.Key) {
				role = label
			}
		}
		os := machine.Get("instance", "os")
		return role.Fingerprint() + os.Fingerprint(), cmp.Or(role.Text(), os.Get("distro").Text())
	},
}

// isRole says whether a label tells what a machine is for.
func isRole(key string) bool {
	return slices.ContainsFunc([]string{"type", "role", "pool", "group", "purpose"}, func(word string) bool {
		return strings.HasSuffix(strings.ToLower(key), word)
	})
}

// isPersonal says whether a field is one machine's, even where several have it.
func isPersonal(parent, key string) bool {
	switch parent {
	case "labels", "annotations":
		return false
	case "location":
		return key != "site"
	case "bmc":
		return key == "address" || key == "mac" || key == "port" || key == "systemName"
	case "instance":
		return key == "hostname" || key == "id"
	}
	return key == "mac" || key == "addresses" || key == "serial" || key == "wwn" || key == "assetTag" || key == "agentID" || key == "bmcRef"
}
