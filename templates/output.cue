package templates

Fleet: {
	settings:  _
	_machines: _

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
		_mapping: _tinkerbell & {sources: [if _machines != _|_ for machine in _machines {machine.hardware}]}
		objects: [for mapped in _mapping.results for object in mapped.objects {object}]
	}
}
