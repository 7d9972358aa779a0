package tinkerbell

// CheckMachine finds what Tinkerbell or Rufio would get wrong. The BMC and the
// pass-through count under either output, since the controller hands them on too.
//
// In:  machine, as fleet.Complete made it; size, its fleet.Size or 0; output, of the
// settings.
// Out: findings, and uniqueKeys in several lists, in the shapes of package fleet.
CheckMachine: {
	Machine=machine: _
	Size=size:       int
	output:          string

	_checks: [
		if machine.attributes.bmc != _|_ {_checkBMC & {machine: Machine}},
		if machine.given.instance.tinkerbell != _|_ {_checkPassThrough & {machine: Machine}},
	]
	_limits: [
		if output == "tinkerbell" {_checkMappable & {instance: Machine.instance}},
		if output == "tinkerbell" if size > 0 {_checkSize & {spec: Machine, annotations: Machine.given.annotations, size: Size}},
	]
	findings: [
		for check in _checks for finding in check.findings {finding},
		for check in _limits for finding in check.findings {finding},
	]
	uniqueKeys: [for check in _checks {[check.uniqueKeys]}]
}

// CheckPool takes a pool's values, and has its findings.
CheckPool: {
	pool: _
	_checks: [if pool.instance.tinkerbell != _|_ {_checkSecrets & {passed: pool.instance.tinkerbell}}]
	findings: [for check in _checks for finding in check.findings {finding}]
}
