package setup

import (
	"list"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell/rules"
)

let Keys = rules.Keys
let Harmless = rules.Harmless
let Approval = delivery.Approval

// _guard refuses a guarded change to a Hardware that shows that it is in use.
//
// `timoni apply --force` deletes an object if the reply is Invalid, as it is for an
// error in CEL, or if it speaks of an immutable field. So no expression here can
// fail, their work is bounded, and every reply is Forbidden.
_guard: {
	failurePolicy: "Fail"
	matchConstraints: resourceRules: [_hardwareUpdates]

	variables: [for term in _terms {term}, {
		name: "installing", expression: "variables.claimed && variables.armed && !variables.provisioned"
	}, {
		name:       "approved"
		expression: """
			['\(Approval.machine)', '\(Approval.pool)'].exists(k,
			  k in variables.after && variables.after[k] != variables.before[?k].orValue('') && !(variables.after[k] in variables.spent) &&
			  (k != '\(Approval.pool)' || object.metadata.?labels[?'wrought.dev/pool'].orValue('') == oldObject.metadata.?labels[?'wrought.dev/pool'].orValue('')))
			"""
	}, {
		// DHCP has nothing to lease to these ports, whether it is on or off.
		name: "idleDHCP"
		expression: """
			object.?spec.?interfaces.orValue([]).transformList(n, i,
			  !i.?dhcp.?ip.?address.orValue('').matches('^[0-9.]+$'), 'spec.interfaces[' + string(n) + '].disableDhcp')
			"""
	}, {
		name:       "changed0"
		expression: "{'spec': [dyn(oldObject.?spec.orValue({})), dyn(object.?spec.orValue({}))]}"
	}, for depth in list.Range(0, _specDepth, 1) {
		name: "changed\(depth+1)"
		expression: (_descend & {changed: "variables.changed\(depth)"}).out
	}, {
		// Without a stored digest, any change to the carried spec counts.
		name:       "guarded"
		expression: """
			variables.changed\(_specDepth).map(path, string(path)) +
			(variables.before[?'\(Keys.netboot)'].orValue('') != variables.after[?'\(Keys.netboot)'].orValue('') ? ['the netboot policy'] : []) +
			['\(Keys.digest)' in variables.before ? '\(Keys.digest)' : '\(Keys.carried)'].map(k,
			  k in variables.before && variables.before[k] != variables.after[?k].orValue(''), 'its attributes or instance data')
			"""
	}]

	validations: [{
		expression: "!variables.fromGit || !(variables.claimed || variables.provisioned) || variables.approved || size(variables.guarded) == 0"
		reason:     "Forbidden"
		messageExpression: """
			'the machine is in use, and this changes ' + variables.guarded.min().find('^[ -~]{0,120}').replace('immutable', '...') +
			'. If you mean it, give the machine or its pool a new approve text in the values; wrought plan shows the whole change'
			"""
	}, {
		expression: """
			variables.after[?'\(Keys.netboot)'].orValue('') != 'never' || variables.armed ||
			!object.?spec.?interfaces.orValue([]).exists(i, i.?netboot.?allowPXE.orValue(false))
			"""
		reason:     "Forbidden"
		message:    "netboot cannot be armed, since instance.netboot.policy is never in the values"
	}, _staysDisarmed]
}

// _specDepth is the number of steps to the deepest field of a Hardware's spec.
_specDepth: 9

// A change is a path, with the old and the new value. CEL has no recursion, so
// _descend goes one step: it replaces each changed map or list by its changed members,
// and drops the harmless ones. Controllers drop false, 0 and "" when they write an
// object back, so these equal an absent field. It does not look into more than 300
// members or at a path of over 120 characters, which then count as guarded.
_descend: {
	changed: string
	out:     """
		\(changed).transformList(path, pair, pair.map(v, type(v) == map || type(v) == list ? size(v) : 1).max()).sum() > 300 ? \(changed) :
		\(changed).transformMapEntry(parent, pair, !pair.exists(v, type(v) == map || type(v) == list) ? {parent: pair} : (
		  pair.exists(v, type(v) == map) ?
		    [pair.map(v, type(v) == map ? v : dyn({}))].map(p,
		      (p[0].map(k, k) + p[1].filter(k, !(k in p[0]))).transformMapEntry(n, k,
		        {parent + '.' + string(k): p.map(v, k in v ? v[k] : dyn(null))}))[0] :
		    [pair.map(v, type(v) == list ? v : dyn([]))].map(p,
		      (size(p[0]) > size(p[1]) ? p[0] : p[1]).transformMapEntry(n, item,
		        {parent + '[' + string(n) + ']': p.map(v, n < size(v) ? v[n] : dyn(null))}))[0]
		).transformMap(path, pair,
		  pair[0] != pair[1] && pair.exists(v, v != null && optional.ofNonZeroValue(v).hasValue()) &&
		  !(size(path) <= 120 && (
		    path.matches('\(Harmless.always)') || path in variables.idleDHCP ||
		    !variables.installing && path.matches('\(Harmless.betweenInstalls)') ||
		    !('\(Keys.digest)' in variables.before) && (pair[0] == null || pair[0] == '') && path.matches('\(Harmless.filledIn)'))),
		  pair))
		"""
}
