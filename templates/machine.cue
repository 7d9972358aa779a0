package templates

Fleet: {
	_completed: _

	_machines: [if _completed != _|_ for machine in _completed {
		_machine & {
			name:       machine.merged.name
			own:        machine.merged.own
			declared:   machine.merged.instance
			attributes: machine.attributes
			instance:   machine.instance
			ports:      machine.ports
			disks:      machine.disks
			pool:       machine.merged.pool
		}
	}]

	// _machine is the third stage: a machine's faults and claims. Each file
	// adds those of its own concern.
	_machine: {
		name: string
		// own are the machine's values as they were written.
		own: _
		// declared is the instance data before its defaults.
		declared: _
		faults: {}

		// Timoni and cue read the unquoted YAML key 010 as 0o10.
		if name =~ "^0o[0-7]+$" {faults: name: "was read as an octal number; put it in quotes": {code: "octal-name", path: ["name"]}}
	}
}
