package setup

import (
	"list"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell"
)

let Keys = tinkerbell.Keys
let Harmless = tinkerbell.Harmless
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
		name: "armed", expression: "oldObject.?spec.?interfaces.orValue([]).exists(i, i.?netboot.?allowPXE.orValue(false))"
	}, {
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
		expression: "[{'path': dyn('spec'), 'old': dyn(oldObject.?spec.orValue({})), 'new': dyn(object.?spec.orValue({}))}]"
	}, for depth in list.Range(0, _specDepth, 1) {
		name: "changed\(depth+1)"
		expression: (_descend & {changed: "variables.changed\(depth)"}).out
	}, {
		// Without a stored digest, any change to the carried spec counts.
		name:       "guarded"
		expression: """
			variables.changed\(_specDepth).map(c, string(c.path)) +
			(variables.before[?'\(Keys.netboot)'].orValue('') != variables.after[?'\(Keys.netboot)'].orValue('') ? ['the netboot policy'] : []) +
			['\(Keys.digest)' in variables.before ? '\(Keys.digest)' : '\(Keys.carried)'].map(k,
			  k in variables.before && variables.before[k] != variables.after[?k].orValue(''), 'its attributes or instance data')
			"""
	}]

	validations: [{
		expression: "!variables.fromGit || !(variables.claimed || variables.provisioned) || variables.approved || size(variables.guarded) == 0"
		reason:     "Forbidden"
		messageExpression: """
			'the machine is in use, and this changes ' + variables.guarded[0].replace('immutable', '...') +
			'. If you mean it, give the machine or its pool a new approve text in the values; wrought plan shows the whole change'
			"""
	}, {
		expression: """
			variables.after[?'\(Keys.netboot)'].orValue('') != 'never' || variables.armed ||
			!object.?spec.?interfaces.orValue([]).exists(i, i.?netboot.?allowPXE.orValue(false))
			"""
		reason:     "Forbidden"
		message:    "netboot cannot be armed, since instance.netboot.policy is never in the values"
	}]
}

// _specDepth is the number of steps to the deepest field of a Hardware's spec.
_specDepth: 9

// CEL has no recursion. _descend replaces each changed map or list by its changed
// members, and drops the harmless ones. Controllers drop false, 0 and "" when they
// write an object back, so these equal an absent field. Past 128 changes it stops,
// and they all count as guarded.
_descend: {
	changed: string
	out:     """
		size(\(changed)) > 128 ? \(changed) : \(changed).map(c,
		  type(c.old) == map || type(c.new) == map ?
		    [[type(c.old) == map ? c.old : dyn({}), type(c.new) == map ? c.new : dyn({})]].map(p,
		      (p[0].map(k, k) + p[1].filter(k, !(k in p[0]))).map(k,
		        {'path': dyn(c.path + '.' + k), 'old': p[0][?k].orValue(null), 'new': p[1][?k].orValue(null)}))[0] :
		  type(c.old) == list || type(c.new) == list ?
		    [[type(c.old) == list ? c.old : dyn([]), type(c.new) == list ? c.new : dyn([])]].map(p,
		      (size(p[0]) > size(p[1]) ? p[0] : p[1]).transformList(n, item,
		        {'path': dyn(c.path + '[' + string(n) + ']'), 'old': p[0][?n].orValue(null), 'new': p[1][?n].orValue(null)}))[0] :
		  [c]
		).flatten().filter(c, c.old != c.new &&
		  [c.old, c.new].exists(v, v != null && optional.ofNonZeroValue(v).hasValue()) &&
		  !c.path.matches('\(Harmless.always)') && !(c.path in variables.idleDHCP) &&
		  (variables.installing || !c.path.matches('\(Harmless.betweenInstalls)')) &&
		  ('\(Keys.digest)' in variables.before || c.old != null && c.old != '' || !c.path.matches('\(Harmless.filledIn)')))
		"""
}
