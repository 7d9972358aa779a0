package templates

Fleet: {
	_machines: _

	// objects are the machines' objects, in the order of their names.
	objects: [for machine in _machines {machine.hardware}]
}
