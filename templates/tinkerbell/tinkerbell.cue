// Package tinkerbell maps Wrought's Hardware to the v1alpha1 objects of Tinkerbell
// and Rufio, and finds what they cannot hold. It is written in the manner that
// package fleet explains. Package rules declares what Go and the policies read too.
//
//	Map                      completed Hardware -> objects
//	MapStored                Hardware from a cluster -> objects or findings
//	CheckMachine, CheckPool  what fleet.Fleet checks on Tinkerbell's behalf
package tinkerbell

// Map renders no state, and no machine's objects depend on another's.
//
// In:  hardware, a list of Wrought's Hardware with its defaults filled in.
// Out: results, one for each, whose `objects` are the Hardware and then, if there is
// a BMC, the Rufio Machine.
Map: {
	hardware: _

	_wired: [if hardware != _|_ for Source in hardware {
		_wiring & {source: Source}
	}]
	_rendered: [if _wired != _|_ for Wired in _wired {
		wired: Wired
		_first: _hardware & {wiring: Wired}
		if Wired.attributes.bmc == _|_ {objects: [_first.out]}
		if Wired.attributes.bmc != _|_ {
			_second: _rufioMachine & {source: Wired.source, name: Wired.bmcName}
			objects: [_first.out, _second.out]
		}
	}]
	results: [if _rendered != _|_ for Rendered in _rendered {
		if !Rendered.wired.passes {objects: Rendered.objects}
		if Rendered.wired.passes {
			_passed: _passThrough & {rendered: Rendered.objects, ports: Rendered.wired.ports, passed: Rendered.wired.instance.tinkerbell}
			objects: _passed.objects
		}
	}]
}
