package templates

import "list"

Fleet: {
	settings:  _
	_models:   _
	_poolData: _

	// _merged is the first stage: each machine laid over its model and its pool.
	let machines = settings.machines
	_merged: [
		if _models != _|_ && _poolData != _|_
		for Name in list.SortStrings([for name, _ in machines {name}]) {
			name:    Name
			Own=own: settings.machines[Name]

			// The model and the pool named "" stand for none.
			model: _models[*_models[own.model].name | ""]
			pool:  _poolData[*_poolData[own.pool].name | ""]

			if own.attributes == _|_ {attributes: model.attributes}
			if own.attributes != _|_ {
				_attributes: _merge & {base: model.attributes, own: Own.attributes}
				attributes: _attributes.out
			}

			if own.instance == _|_ {instance: pool.instance}
			if own.instance != _|_ {
				_instance: _merge & {base: pool.instance, own: Own.instance}
				instance: _instance.out
			}
		},
	]

	_machine: {
		own: _
		if own.model != _|_ if _models[own.model] == _|_ {
			faults: model: "there is no model \(own.model)": {code: "unknown-name", path: ["model"], wanted: own.model, lookIn: "models"}
		}
		if own.pool != _|_ if _poolData[own.pool] == _|_ {
			faults: pool: "there is no pool \(own.pool)": {code: "unknown-name", path: ["pool"], wanted: own.pool, lookIn: "pools"}
		}
	}
}
