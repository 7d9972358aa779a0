// Package instance checks and renders a whole fleet in one evaluation, for
// Timoni and for `cue vet`.
package instance

import (
	"list"
	"strings"

	"wrought.dev/wrought/gen/cue/wrought.dev/v1beta1"
	"wrought.dev/wrought/templates"
	"wrought.dev/wrought/templates/setup"
)

// Instance fails with every finding, or has the objects.
Instance: {
	Input=input: _

	// A section whose entries are all commented out is empty.
	let given = {
		for key, value in Input.values if value != null || key !~ "^(machines|models|pools|networks)$" {(key): value}
	}

	// The values are checked once, here. The templates read them unchecked.
	config: v1beta1.#Values & given

	if config != _|_ {
		let tags = {for key, value in Input if key != "values" {(key): value}}
		_fleet: templates.Fleet & {input: {tags, values: given}}
		_setup: setup.Setup & {input: {tags, values: {for key, value in given if key != "machines" {(key): value}}}}
		_clashes: templates.Clashes & {input: list.SortStrings([if _fleet.claims != "" for claim in strings.Split(_fleet.claims, "\n") {claim}])}

		_findings: [
			for findings in [_setup.findings, _fleet.findings, _clashes.findings] for f in findings {
				"\(*"\(f.section).\(f.name)." | "")\(f.field): \(f.message)"
			},
		]
		if len(_findings) > 0 {
			findings: error("the fleet has mistakes:\n\(strings.Join(_findings, "\n"))")
		}
		if len(_findings) == 0 {
			metadata: _fleet.metadata
			healthChecks: _setup.healthChecks

			// Timoni applies the steps in order.
			steps: {cluster: _setup.objects, machines: _fleet.objects}
		}
	}
}
