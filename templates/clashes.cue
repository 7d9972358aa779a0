package templates

import (
	"list"
	"strings"
)

// Clashes takes sorted claims, and finds each that clashes with the one before.
//
// A network's claims have #end or #gateway in the machine's column, and so sort first.
Clashes: {
	input: [...string]

	let rows = [for claim in input let column = strings.Split(claim, "\t") {
		thing: column[0], port: column[1], part: column[2], name: column[3], steps: column[4:], field: strings.Join(steps, ".")
	}]
	findings: [
		for i, row in rows if i > 0 if row.name !~ "^#"
		let before = rows[i-1] if row.thing == before.thing

		// Rufio falls back to the usual ports, so a BMC there is within every other's reach.
		let otherPort = before.port != "" && before.port != row.port
		let otherPart = before.port == row.port && before.part != "" && before.part != row.part
		if !otherPort && !otherPart && (before.name != "#end" || row.field =~ _bmcField)

		// A port has the better right to a MAC or an address than an id or a BMC has.
		let pair = [if before.field =~ "^instance.id$|\(_bmcField)" && row.field =~ "^(attributes|instance).interfaces" {[before, row]}, [row, before]][0]
		let culprit = pair[0]
		let rival = pair[1] {
			path: list.Concat([["machines", culprit.name], culprit.steps])
			if rival.name =~ "^#" {code: "reserved-address", message: "\(strings.TrimPrefix(row.thing, "address ")) is the \(rival.field)"}
			if rival.name !~ "^#" {
				let sharing = culprit.field =~ _bmcField && rival.field =~ _bmcField
				let thing = [if culprit.field == "instance.id" {strings.Replace(row.thing, "MAC ", "instance id ", 1)}, row.thing][0]
				message: "\(thing) is also on \(rival.name)\([if sharing {_sharedBMC}, ""][0])"
				code:    "duplicate"
				other: list.Concat([["machines", rival.name], rival.steps])
			}
		},
	]
}

_bmcField: "^attributes.bmc.address$|^instance.tinkerbell.machine.connection"

_sharedBMC: "; BMCs may share one only if each has its own port other than 443, 623 and 16992, or all have one port and each its own systemName"
