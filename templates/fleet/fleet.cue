// Package fleet turns values into Wrought's Hardware, and finds their mistakes.
// Each machine passes through inherit.cue, complete.cue, check.cue and hardware.cue.
//
// A struct with inputs is used as a function: unify it with them, and read its
// outputs. None is a definition, since closedness is costly. The values were checked
// against the schema before, and tests check what the stages give.
//
// CUE can answer wrongly when asked whether a field exists that a condition is yet to
// set. So each stage starts with `if _previous != _|_`, which finishes the stage
// before it, and its conditions read only that. A check is called in a field, not
// inline, where CUE keeps more memory and can crash on a result that it reads twice.
//
// A field that is only a reference shares its value. Embedding a value, or unifying
// it even with a type, works it out again for each machine. So inputs are mostly `_`,
// and what a pool or a network gives is taken with `for key, value in`.
package fleet

import "list"

// Fleet renders a fleet, or any slice of one that holds the models, pools and
// networks that its machines name.
//
// In:
//
//	input         name, namespace, version and values, as Timoni gives them. With
//	              render: false, only the findings and the unique keys are wanted.
//	checkPool     the provisioner's checks: pool -> findings
//	checkMachine  and: machine, size, output -> findings, uniqueKeys
//
// Out:
//
//	settings      see Settings
//	findings      the mistakes that show without comparing machines; see check.cue
//	uniqueKeys    what no two machines may share, for Clashes; see unique.cue
//	hardware      the objects by the machines' names, or none if there are findings
Fleet: {
	Input=input:  _
	checkPool:    _
	checkMachine: _

	_instance: Settings & {input: Input}
	S=settings: _instance.settings

	_networks: {for Name, Own in settings.networks {(Name): _network & {name: Name, own: Own}}}
	_pools: {for Name, Own in {"": {}, settings.pools} {(Name): _pool & {name: Name, own: Own, settings: S, fleetLabels: _instance.metadata.labels}}}

	_shared: {
		models: settings.models
		pools: {for name, pool in _pools {(name): pool.out}}
		networks: {for name, network in _networks {(name): network.out}}
		output: settings.output
		// Routes are copied to each address, so with them any machine may be large.
		hasRoutes: len([for network in _networks if network.out.shared.routes != _|_ {}]) > 0
		hasMTUs: len([for network in _networks if network.out.shared.mtu != _|_ {}]) > 0
	}

	_inherited: [
		if _shared != _|_ if input.values.machines != _|_
		for Name in (SortedKeys & {of: input.values.machines}).out let Own = input.values.machines[Name] {
			_inherit & {name: Name, own: Own, shared: [if Own.without != _|_ {(_without & {own: Own, shared: _shared}).out}, _shared][0]}
		},
	]
	_machines: [if _inherited != _|_ for machine in _inherited {
		Complete & {given: machine, networks: _shared.networks}
	}]
	_filled: {
		if _machines != _|_ for Machine in _machines if Machine.given.instance.userDataTemplate != _|_
		if Machine.given.own.instance.userData == _|_ || Machine.given.own.instance.userDataTemplate != _|_ {
			(Machine.given.name): _fillTemplate & {machine: Machine}
		}
	}
	_checked: [if _filled != _|_ for Machine in _machines {
		given: Machine.given
		size: _sizeIfLarge & {machine: Machine, filled: _filled, hasRoutes: _shared.hasRoutes}
		let Bytes = size.out
		general: Check & {machine: Machine, size: Bytes, networks: _shared.networks, hasMTUs: _shared.hasMTUs}
		provisioner: checkMachine & {machine: Machine, size: Bytes, output: _shared.output}
		keys: _machineKeys & {machine: Machine}
	}]

	// A stage that failed would otherwise leave its machines out.
	if input.values.machines != _|_ {_count: len(_checked) & len(input.values.machines)}

	_sharedChecks: [
		for name, model in settings.models if model.disks != _|_ {
			at: ["models", name], check: _checkDisks & {disks: model.disks, under: []}
		},
		for name, Pool in settings.pools for poolCheck in [_checkPool, checkPool] {
			at: ["pools", name], check: poolCheck & {pool: Pool}
		},
		for name, pool in _shared.pools if pool.template != _|_ {at: ["pools", name], check: pool.template},
		for name, network in _networks {at: ["networks", name], check: network},
	]
	findings: [
		for part in _sharedChecks for finding in part.check.findings {finding, path: list.Concat([part.at, finding.field])},
		for name, filled in _filled for finding in filled.findings {finding, path: list.Concat([["machines", name], finding.field])},
		if _checked != _|_ for checked in _checked
		if len(checked.given.findings)+len(checked.general.findings)+len(checked.provisioner.findings) > 0
		for part in [checked.given, checked.general, checked.provisioner] for finding in part.findings
		// What a machine lacks may be in the model or pool that it misnames.
		if finding.absent == _|_ || len(checked.given.findings) == 0 {
			finding, path: list.Concat([["machines", checked.given.name], finding.field])
		},
	]

	// A comprehension would evaluate each key again.
	uniqueKeys: list.FlattenN([
		for checked in _checked {[checked.keys.out, checked.provisioner.uniqueKeys]},
		for network in _networks {[network.uniqueKeys]},
	], -1)

	_rendered: _hardware & {machines: _machines, filled: _filled, namespace: input.namespace, wanted: (*input.render | true) && len(findings) == 0}
	hardware: _rendered.out
}
