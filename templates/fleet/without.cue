package fleet

import "list"

// _without takes the parts that one machine lacks from its model and its pool.
//
// In:  own, the machine's values; shared, all models and pools.
// Out: out, which _inherit takes in place of shared, with findings.
_without: {
	own:    _
	shared: _

	let parts = own.without
	let model = [if shared.models[own.model] != _|_ {shared.models[own.model]}, {}][0]
	_lacksPort: {if parts.interfaces != _|_ for name in parts.interfaces {(name): true}}

	out: {
		models: {
			if shared.models[own.model] != _|_ {
				(own.model): {
					{}
					for key, value in model if parts[key] == _|_ {(key): value}
					for kind, names in parts if model[kind] != _|_
					for name, part in model[kind] if !list.Contains(names, name) {(kind): (name): part}
				}
			}
		}
		pools: "": shared.pools[""]
		if shared.pools[own.pool] != _|_ let pool = shared.pools[own.pool] {
			pools: (own.pool): {
				for key, value in pool if key != "instance" {(key): value}
				instance: {
					for key, value in pool.instance if key != "interfaces" && key != "tinkerbell" {(key): value}
					if pool.instance.interfaces != _|_ for name, link in pool.instance.interfaces
					if _lacksPort[name] == _|_ {interfaces: (name): link}

					let passed = pool.instance.tinkerbell
					if passed != _|_ for key, value in passed if key != "interfaces" {tinkerbell: (key): value}
					if passed.interfaces != _|_ for name, port in passed.interfaces
					if _lacksPort[name] == _|_ {tinkerbell: interfaces: (name): port}
				}
			}
		}

		// A model that does not exist has a finding of its own.
		findings: [
			if own.model == _|_ || shared.models[own.model] != _|_
			for kind, names in parts for i, name in names if model[kind][name] == _|_ {
				code: "unknown-name", field: ["without", kind, "\(i)"]
				message: "its model has no \({disks: "disk", interfaces: "interface"}[kind]) \(name)"
				wanted:  name, among: (SortedKeys & {of: *model[kind] | {}}).out
			},
		]
	}
}
