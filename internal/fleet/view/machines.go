package view

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cli/table"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/query"
	"wrought.dev/wrought/schemas"
)

type machine = query.Machine

// Machines prints machines.
var Machines = View[machine]{
	text: table.Table[machine]{
		name, pool, model, column("location", location), serial, address, mac, bmcAddress,
		rare(column("matched", func(m machine) string { return strings.Join(m.Matched, ", ") })),
		rare(outOfService),
	},
	csv:    slices.Concat(table.Table[machine]{name}, facts),
	object: func(m machine) (module.Object, error) { return m.Object, nil },
	own:    map[string]Printer[machine]{"ansible": writeInventory},
}

var (
	name         = column("name", func(m machine) string { return m.Name })
	pool         = column("pool", machine.Pool)
	model        = column("model", machine.Model)
	serial       = column("serial", func(m machine) schemas.Text { return m.Spec.Attributes.Serial })
	address      = column("address", func(m machine) string { return first(addresses(m)) })
	mac          = column("mac", func(m machine) string { return first(m.MACs()) })
	bmcAddress   = column("bmc", func(m machine) schemas.Host { return m.BMC().Address })
	outOfService = column("out of service", func(m machine) schemas.Text { return m.Spec.Instance.OutOfService })
)

// facts are the columns of the CSV, and the variables of the Ansible inventory.
var facts = table.Table[machine]{
	column("hostname", func(m machine) schemas.Hostname { return m.Spec.Instance.Hostname }),
	pool,
	model,
	column("site", func(m machine) schemas.Name { return m.Location().Site }),
	column("rack", func(m machine) schemas.Name { return m.Location().Rack }),
	column("unit", func(m machine) string { return unlessZero(m.Location().Unit) }),
	column("slot", func(m machine) schemas.Name { return m.Location().Slot }),
	serial,
	column("asset tag", func(m machine) schemas.Text { return m.Spec.Attributes.AssetTag }),
	address,
	column("other addresses", func(m machine) string { return others(addresses(m)) }),
	mac,
	column("other macs", func(m machine) string { return others(m.MACs()) }),
	bmcAddress,
	column("bmc mac", func(m machine) schemas.MAC { return m.BMC().MAC }),
	outOfService,
}

func location(m machine) string {
	at := m.Location()
	unit := unlessZero(at.Unit)
	if unit != "" {
		unit = "U" + unit
	}
	return joined("/", string(at.Site), string(at.Rack), unit, string(at.Slot))
}

func addresses(m machine) (texts []string) {
	for _, a := range m.Addresses() {
		texts = append(texts, string(a.Address.Address))
	}
	return texts
}

func first(texts []string) string  { return strings.Join(texts[:min(1, len(texts))], "") }
func others(texts []string) string { return strings.Join(texts[min(1, len(texts)):], " ") }
