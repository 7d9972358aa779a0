package templates

Fleet: {
	settings:  _
	_hardware: _

	// objects are the machines' objects, in the order of their names.
	if settings.output == "wrought" {
		objects: _hardware
	}
	if settings.output == "tinkerbell" {
		_machine: {
			Instance=instance: _
			_unmappable: _tinkerbellFaults & {instance: Instance}
			faults: _unmappable.faults
		}
		_mapping: _tinkerbell & {sources: _hardware}

		// By index, a stage that failed is an error and not an empty fleet.
		objects: [for i, _ in _hardware for object in _mapping.results[i].objects {object}]
	}
}
