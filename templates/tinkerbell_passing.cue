package templates

// _passing lays the pass-through over a machine's objects.
_passing: {
	rendered: _
	passed:   _

	_entries: [for i, port in rendered.wired.ports {
		if passed.interfaces[port] == _|_ {out: rendered.entries[i]}
		if passed.interfaces[port] != _|_ {
			_merge & {base: rendered.entries[i], own: {{}, for key, value in passed.interfaces[port] if key != "ips" {(key): value}}}
		}
	}]

	_spec: _
	if passed.hardware == _|_ {_spec: out: rendered.hardware.spec}
	if passed.hardware != _|_ {_spec: _merge & {base: rendered.hardware.spec, own: passed.hardware}}

	_machines: [for machine in rendered.machines {
		if passed.machine == _|_ {out: machine}
		if passed.machine != _|_ {
			_merge & {
				base: machine
				own: {
					if passed.machine.connection != _|_ {spec: connection: passed.machine.connection}
					for key, value in passed.machine if key != "connection" {metadata: (key): value}
				}
			}
		}
	}]

	objects: [
		{
			for key, value in rendered.hardware if key != "spec" {(key): value}
			spec: {
				for key, value in _spec.out if key != "interfaces" {(key): value}
				if len(rendered.wired.ports) > 0 {interfaces: [for entry in _entries {entry.out}]}

				// The metadata service skips an address without a family.
				if passed.hardware.metadata.instance.ips != _|_ {
					metadata: instance: ips: [for ip in passed.hardware.metadata.instance.ips {
						if ip.family == _|_ {family: [if ip.address =~ ":" {6}, 4][0]}
					}]
				}
			}
		},
		for machine in _machines {machine.out},
	]
}
