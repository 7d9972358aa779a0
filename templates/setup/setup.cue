// Package setup renders the objects that belong to no machine.
package setup

import (
	"list"

	"wrought.dev/wrought/templates"
)

// Setup takes Fleet's input, less the machines.
Setup: {
	Input=input: _

	_fleet: templates.Fleet & {input: Input}

	// Each file adds a part with `objects`, `findings` ({code, path, message}), and
	// `probes`, which the server takes only once those objects are in force.
	_parts: [string]: {objects: [...], findings: [...], probes: [...]}
	let inOrder = [for name in list.SortStrings([for name, _ in _parts {name}]) {_parts[name]}]

	// Of a bundle's instances, only the one with the bundle's name sets up.
	let setsUp = (*_fleet.settings.bundle | input.name) == input.name

	steps: {
		cluster: [if setsUp for part in inOrder for object in part.objects {object}]
		probes: [if setsUp for part in inOrder for probe in part.probes {probe}]
	}
	objects: list.Concat([steps.cluster, steps.probes])
	findings: [if setsUp for part in inOrder for finding in part.findings {finding}]
	claims: ""
}
