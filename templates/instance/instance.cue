// Package instance checks and renders a whole fleet in one evaluation, for
// Timoni and for `cue vet`.
package instance

import (
	"encoding/json"
	"strings"

	"wrought.dev/wrought/templates"
	"wrought.dev/wrought/templates/setup"
)

// Instance takes Fleet's input, with values that are unified with #Values. It
// fails with every finding, or has the objects.
Instance: {
	Input=input: _

	// The values were checked once. As plain data, they are not checked again
	// wherever the templates use them.
	_text: *json.Marshal(Input.values) | ""

	// CUE reads no JSON that holds a byte-order mark.
	_hasMark: strings.Contains(_text, "\ufeff")
	if _hasMark {
		findings: error("a text holds an invisible byte-order mark (U+FEFF); remove it")
	}

	if _text != "" && !_hasMark {
		_values: json.Unmarshal(_text)
		_tags: {for key, value in Input if key != "values" {(key): value}}

		_fleet: templates.Fleet & {input: {_tags, values: _values}}
		_setup: setup.Setup & {input: {_tags, values: {for key, value in _values if key != "machines" {(key): value}}}}
		_contested: _rivals & {lines: _fleet.claims}
		_clashes: templates.Clashes & {input: _contested.out}

		_findings: [
			for findings in [_setup.findings, _fleet.findings, _clashes.findings] for f in findings {
				"values.\(strings.Join(f.path, ".")): \(f.message)"
			},
		]
		if len(_findings) > 0 {
			findings: error("the fleet has mistakes:\n\(strings.Join(_findings, "\n"))")
		}
		if len(_findings) == 0 {
			config: {
				metadata: _fleet.metadata
				for key, value in _fleet.settings if key != "machines" {(key): value}
			}
			healthChecks: _setup.healthChecks

			// Timoni applies the steps in order, and a field under its own `if` would come last.
			steps: {
				for step, objects in {cluster: _setup.steps.cluster, probes: _setup.steps.probes, machines: _fleet.objects}
				if step != "probes" || len(objects) > 0 {(step): objects}
			}
		}
	}
}
