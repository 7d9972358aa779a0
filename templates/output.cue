package templates

Fleet: {
	settings:  _
	_machines: _
	findings:  _

	// objects are the machines' objects, in the order of their names.
	if settings.output == "wrought" {
		objects: [for machine in _machines {machine.hardware}]
	}
	if settings.output == "tinkerbell" {
		_machine: {
			Instance=instance: _
			_unmappable: _tinkerbellFaults & {instance: Instance}
			faults: _unmappable.faults
		}
		_sources: [if len(findings) == 0 for machine in _machines {machine.hardware}]
		_mapping: _tinkerbell & {sources: _sources}

		// By index, a stage that failed is an error and not an empty fleet.
		objects: [for i, _ in _sources for object in _mapping.results[i].objects {object}]
	}
}
