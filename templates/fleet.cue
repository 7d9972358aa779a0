// Package templates turns fleet values into objects and findings.
//
// Everything here runs once for each machine of a fleet, so it is written for
// speed: it takes values that were already checked against the generated
// schema, uses no definitions, whose closedness is costly, and does for a
// model, pool or network whatever need not be done for a machine.
package templates

import (
	"list"
	"strings"
)

// Fleet renders a fleet, or any slice of one that holds the models, pools and
// networks that its machines name. Clashes compares the claims of all slices.
Fleet: {
	input: {
		name:        string
		namespace:   string
		version:     string
		kubeVersion: string
		values:      _
	}

	// settings are the values with their defaults.
	settings: {
		input.values
		partOf:          *input.name | string
		output:          *"wrought" | string
		installCRD:      *true | bool
		admissionPolicy: *true | bool
		waitForSync:     *false | bool
		models: {}
		pools: {}
		networks: {}
		machines: {}
	}

	_machine:  _
	_models: {}
	_pools: {}
	_networks: {}

	let Values = settings.machines
	_machines: [for Name in list.SortStrings([for name, _ in Values {name}]) {
		_machine & {name: Name, own: Values[Name]}
	}]

	// claims are the values that no two machines may share, one to a line.
	claims: strings.Join([for machine in _machines {machine.claims}], "\n")

	// findings are the mistakes that show without comparing machines.
	//
	// Each part of the fleet lists its own as faults: (field): (message): {}.
	// A fault that is `absent` says that something is missing, which may only
	// follow from another mistake. One with `wanted` is about a name that is
	// not `among` those given, or not in the fleet's section `lookIn`.
	findings: [
		for Section, parts in {models: _models, pools: _pools, networks: _networks}
		for Name, part in parts
		for Field, messages in part.faults
		for Message, details in messages {
			details
			section: Section, name: Name, field: Field, message: Message
		},
		for machine in _machines
		for Field, messages in machine.faults
		for Message, details in messages
		if details.absent == _|_ || machine.faults.model == _|_ && machine.faults.pool == _|_ {
			details
			section: "machines", name: machine.name, field: Field, message: Message
		},
	]
}
