package templates

Fleet: {
	input:   _
	_models: {}
	_pools: {}

	_noModel: _
	_noPool:  _

	// _machine makes one Hardware from a machine's own values, its model and
	// its pool. The files named for its fields fill them in.
	_machine: {
		name: string
		own:  _
		faults: {}

		model: *_models[own.model] | _noModel
		pool:  *_pools[own.pool] | _noPool

		if own.model != _|_ if _models[own.model] == _|_ {
			faults: model: "there is no model \(own.model)": {wanted: own.model, lookIn: "models"}
		}
		if own.pool != _|_ if _pools[own.pool] == _|_ {
			faults: pool: "there is no pool \(own.pool)": {wanted: own.pool, lookIn: "pools"}
		}

		Attributes=attributes:   _
		Instance=instance:       _
		Labels=labels:           _
		Annotations=annotations: _
		let Name = name

		hardware: {
			apiVersion: "wrought.dev/v1beta1"
			kind:       "Hardware"
			metadata: {name: Name, namespace: input.namespace, labels: Labels, annotations: Annotations}
			spec: {attributes: Attributes, instance: Instance}
		}
	}
}
