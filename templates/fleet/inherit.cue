package fleet

// _inherit lays a machine over its model and its pool.
//
// In:  name; own, its values as they were written; shared, the models and the pools.
// Out: attributes, instance and annotations; pool, as _pool made it; and findings,
// for a model, a part of it or a pool that does not exist.
_inherit: {
	name:    string
	Own=own: _
	shared:  _

	pool: _
	if shared.pools[own.pool] == _|_ {pool: shared.pools[""]}
	if shared.pools[own.pool] != _|_ {pool: shared.pools[own.pool]}

	if shared.models[own.model] == _|_ {attributes: [if own.attributes != _|_ {own.attributes}, {}][0]}
	if shared.models[own.model] != _|_ {
		if own.attributes == _|_ {attributes: shared.models[own.model]}
		if own.attributes != _|_ {
			_attributes: Merge & {base: shared.models[Own.model], own: Own.attributes}
			attributes: _attributes.out
		}
	}

	if own.instance == _|_ {instance: pool.instance}
	if own.instance != _|_ {
		_instance: Merge & {base: pool.instance, own: Own.instance}
		instance: _instance.out
	}

	if own.annotations == _|_ {annotations: pool.annotations}
	if own.annotations != _|_ {annotations: (_annotate & {base: pool.annotations, own: Own.annotations}).out}

	findings: [
		if own.model != _|_ if shared.models[own.model] == _|_ {
			code: "unknown-name", field: ["model"], message: "there is no model \(own.model)", wanted: own.model, lookIn: "models"
		},
		if own.pool != _|_ if shared.pools[own.pool] == _|_ {
			code: "unknown-name", field: ["pool"], message: "there is no pool \(own.pool)", wanted: own.pool, lookIn: "pools"
		},
		if own.without != _|_ for finding in shared.findings {finding},
	]
}
