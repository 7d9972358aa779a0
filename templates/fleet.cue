// Package templates turns fleet values into objects and findings.
//
// A fleet passes through stages: inherit.cue, complete.cue, machine.cue and
// hardware.cue. The values were checked against the generated schema before, and
// nothing here is a definition, since closedness is costly. Three more habits
// keep this right and quick on thousands of machines:
//
//   - A stage starts with `if _previous != _|_`, which finishes the stage before
//     it, and its conditions read only that. CUE can answer wrongly when asked
//     whether a field exists that a condition is yet to set.
//   - What runs for every machine has no disjunction of structs, and calls
//     functions in fields, not inline: CUE evaluates an inline result again at
//     each reference.
//   - What pools and networks hand to machines goes through JSON, which leaves
//     plain data. CUE would repeat the work behind it in each machine.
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
		// render is false where only the findings and the claims are wanted.
		render: *true | bool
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

	_machines: _
	_models:   _
	_pools:    _
	_networks: _

	// A stage that failed would otherwise leave its machines out.
	_count: len(_machines) & len(settings.machines)

	// claims are the values that no two machines may share, one to a line.
	claims: strings.Join([
		for machine in _machines {machine.claims},
		for network in _networks if network.valid for claim in network.claims {claim},
	], "\n")

	// findings are the mistakes that show without comparing machines.
	//
	// Each part of the fleet lists its own as faults: (field): (message): {code, path}.
	// A fault that is `absent` says that something is missing, which may only
	// follow from another mistake. One with `wanted` is about a name that is
	// not `among` those given, or not in the fleet's section `lookIn`.
	findings: [
		for Section, parts in {models: _models, pools: _pools, networks: _networks}
		for Name, part in parts
		for messages in part.faults
		for Message, details in messages {
			for key, value in details if key != "path" {(key): value}
			path: list.Concat([[Section, Name], details.path]), message: Message
		},
		for machine in _machines
		for messages in machine.faults
		for Message, details in messages
		if details.absent == _|_ || machine.faults.model == _|_ && machine.faults.pool == _|_ {
			for key, value in details if key != "path" {(key): value}
			path: list.Concat([["machines", machine.name], details.path]), message: Message
		},
	]
}
