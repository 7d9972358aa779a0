package fleet

import "list"

// _without takes from a model and a pool the parts that one machine lacks.
//
// In:  parts, the machine's `without`; model, its attributes; pooled, the pool's instance data.
// Out: attributes and instance, what is left of those; findings.
_without: {
	parts:  _
	model:  _
	pooled: _

	attributes: {
		for key, value in model if parts[key] == _|_ {(key): value}
		for kind, names in parts if model[kind] != _|_ for name, part in model[kind] if !list.Contains(names, name) {(kind): (name): part}
	}

	_lacksPort: {if parts.interfaces != _|_ for name in parts.interfaces {(name): true}}
	instance: {
		for key, value in pooled if key != "interfaces" && key != "tinkerbell" {(key): value}
		if pooled.interfaces != _|_ for name, link in pooled.interfaces if _lacksPort[name] == _|_ {interfaces: (name): link}
		if pooled.tinkerbell != _|_ for key, value in pooled.tinkerbell if key != "interfaces" {tinkerbell: (key): value}
		if pooled.tinkerbell.interfaces != _|_ for name, port in pooled.tinkerbell.interfaces if _lacksPort[name] == _|_ {tinkerbell: interfaces: (name): port}
	}

	findings: [for kind, names in parts for i, name in names if model[kind][name] == _|_ {
		code: "unknown-name", field: ["without", kind, "\(i)"]
		message: "its model has no \({disks: "disk", interfaces: "interface"}[kind]) \(name)"
		wanted:  name, among: (SortedKeys & {of: *model[kind] | {}}).out
	}]
}
