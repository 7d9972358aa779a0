package tinkerbell

import "wrought.dev/wrought/templates/fleet"

// _passThrough lays instance.tinkerbell over a machine's objects.
//
// In:  passed, those values; rendered, the objects without them; ports, the names of
// the Hardware's interfaces.
// Out: objects.
_passThrough: {
	passed:   _
	rendered: _
	ports:    _

	let hardware = rendered[0]
	_entries: [for i, port in ports {
		if passed.interfaces[port] == _|_ {out: hardware.spec.interfaces[i]}
		if passed.interfaces[port] != _|_ {
			fleet.Merge & {base: hardware.spec.interfaces[i], own: {{}, for key, value in passed.interfaces[port] if key != "ips" {(key): value}}}
		}
	}]

	_spec: _
	if passed.hardware == _|_ {_spec: out: hardware.spec}
	if passed.hardware != _|_ {_spec: fleet.Merge & {base: hardware.spec, own: passed.hardware}}

	_machines: [for i, machine in rendered if i > 0 {
		if passed.machine == _|_ {out: machine}
		if passed.machine != _|_ {
			fleet.Merge & {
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
			for key, value in hardware if key != "spec" {(key): value}
			spec: {
				for key, value in _spec.out if key != "interfaces" {(key): value}
				if len(ports) > 0 {interfaces: [for entry in _entries {entry.out}]}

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
