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
			Hardware=hardware: _
			mapped: _tinkerbell & {source: Hardware}
			faults: mapped.faults
		}
		objects: [for machine in _machines for object in machine.mapped.objects {object}]
	}
}
