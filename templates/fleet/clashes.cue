package fleet

import (
	"list"
	"strings"
)

// Clashes finds each unique key that clashes with the one before it.
//
// In:  input, unique keys sorted by key, port, part, machine and field. Those of
// networks come first, with the gateways last among them.
// Out: findings, with a path and, for a clash of two machines, the `other` one's.
Clashes: {
	input: [...]

	let keys = [for key in input {key, port: *"" | _, part: *"" | _, bmc: *false | _}]
	findings: [
		for i, this in keys if i > 0 if this.reserved == _|_
		let before = keys[i-1] if this.key == before.key

		// Rufio falls back to the usual ports, so a BMC there is within every other's reach.
		let otherPort = before.port != "" && before.port != this.port
		let otherPart = before.port == this.port && before.part != "" && before.part != this.part
		if !otherPort && !otherPart if before.reserved == _|_ || !before.bmc || this.bmc {
			if before.reserved != _|_ {
				code: "reserved-address", path: list.Concat([["machines", this.machine], this.field])
				message: "\(strings.TrimPrefix(this.key, "address ")) is the \(before.reserved)"
			}
			if before.reserved == _|_ {
				// A port has the better right to a MAC or an address than an id or a BMC has.
				let pair = [if (before.field[1] == "id" || before.bmc) && this.field[1] == "interfaces" {[before, this]}, [this, before]][0]
				let culprit = pair[0]
				let rival = pair[1]
				let key = [if culprit.field[1] == "id" {strings.Replace(this.key, "MAC ", "instance id ", 1)}, this.key][0]

				code: "duplicate"
				path: list.Concat([["machines", culprit.machine], culprit.field])
				other: list.Concat([["machines", rival.machine], rival.field])
				message: "\(key) is also on \(rival.machine)\([if culprit.bmc && rival.bmc {_sharedBMC}, ""][0])"
			}
		},
	]
}

_sharedBMC: "; BMCs may share one only if each has its own port other than 443, 623 and 16992, or all have one port and each its own systemName"
