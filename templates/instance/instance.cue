// Package instance checks and renders a whole fleet in one evaluation, for
// Timoni and for `cue vet`.
package instance

import (
	"encoding/json"
	"strings"

	"wrought.dev/wrought/templates"
	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/setup"
)

// Instance fails with every finding, if there are any.
//
// In:  input, as for fleet.Fleet, with values that are unified with #Values.
// Out: config, steps and healthChecks, as Timoni takes them.
Instance: {
	Input=input: _

	// The values were checked once. As plain data, they are neither closed nor checked
	// again wherever the templates use them.
	_text: *json.Marshal(Input.values) | ""

	// CUE reads no JSON that holds a byte-order mark.
	_hasMark: strings.Contains(_text, "\ufeff")
	if _hasMark {
		findings: error("a text holds an invisible byte-order mark (U+FEFF); remove it")
	}

	if _text != "" && !_hasMark {
		_values: json.Unmarshal(_text)
		_input: {for key, value in Input if key != "values" {(key): value}, values: _values}

		_instance: fleet.Settings & {input: _input}
		_setup: setup.Setup & {input: _input}
		_machines: templates.Machines & {input: _input}
		_contested: _rivals & {uniqueKeys: _machines.uniqueKeys}
		_clashes: fleet.Clashes & {input: _contested.out}

		_findings: [
			for findings in [_setup.findings, _machines.findings, _clashes.findings] for f in findings {
				"values.\(strings.Join(f.path, ".")): \(f.message)"
			},
		]
		if len(_findings) > 0 {
			findings: error("the fleet has mistakes:\n\(strings.Join(_findings, "\n"))")
		}
		if len(_findings) == 0 {
			config: {
				metadata: _instance.metadata
				for key, value in _instance.settings {(key): value}
			}
			healthChecks: _setup.healthChecks

			// Timoni applies the steps in order, and a field under its own `if` would come last.
			steps: {
				for step, objects in {cluster: _setup.steps.cluster, probes: _setup.steps.probes, machines: _machines.objects}
				if step != "probes" || len(objects) > 0 {(step): objects}
			}
		}
	}
}
