package setup

_keepState: {
	failurePolicy:      "Fail"
	reinvocationPolicy: "Never"

	variables: [{
		// An allowPXE that the policy always or never set is not state, and must
		// not outlive that policy.
		name: "stateful"
		expression: """
			oldObject.metadata.?annotations[?'wrought.dev/netboot'].hasValue() ? [] :
			oldObject.?spec.?interfaces.orValue([]).filter(i, i.?dhcp.?mac.hasValue() && i.?netboot.?allowPXE.hasValue())
			"""
	}, {
		// Controllers must stay free to release a machine.
		name:       "fromGit"
		expression: "has(request.options) && request.options.?fieldManager.orValue('') == 'timoni'"
	}]

	mutations: [for Expression in [_keepNetboot, _keepMetadata, _keepUserData, _keepStateFields] {
		patchType: "JSONPatch"
		jsonPatch: expression: Expression
	}]
}

// Interfaces are matched by MAC, since an edit may move them in the list.
_keepNetboot: """
	object.?spec.?interfaces.orValue([]).transformList(n, i,
	  has(i.netboot) && !has(i.netboot.allowPXE) && i.?dhcp.?mac.hasValue() && variables.stateful.exists(o, o.dhcp.mac == i.dhcp.mac),
	  JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE',
	    value: variables.stateful.filter(o, o.dhcp.mac == i.dhcp.mac)[0].netboot.allowPXE})
	"""

// Timoni erases what kubectl set, which after a restore includes a claim.
_keepMetadata: """
	!variables.fromGit ? [] :
	['v1alpha1.tinkerbell.org/ownerName', 'v1alpha1.tinkerbell.org/ownerNamespace'].map(k,
	  has(object.metadata.labels) && oldObject.metadata.?labels[?k].hasValue(),
	  JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey(k), value: oldObject.metadata.labels[k]}) +
	['v1alpha1.tinkerbell.org/provisioned', 'tinkerbell.org/agent-attributes'].map(k,
	  has(object.metadata.annotations) && oldObject.metadata.?annotations[?k].hasValue(),
	  JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(k), value: oldObject.metadata.annotations[k]}) +
	(has(oldObject.metadata.finalizers) ? [JSONPatch{op: 'add', path: '/metadata/finalizers', value: oldObject.metadata.finalizers}] : [])
	"""

// While a machine is claimed, its user data is its owner's.
_keepUserData: """
	variables.fromGit && oldObject.metadata.?labels[?'v1alpha1.tinkerbell.org/ownerName'].hasValue() && oldObject.?spec.?userData.hasValue()
	? [JSONPatch{op: 'add', path: '/spec/userData', value: oldObject.spec.userData}] : []
	"""

_keepStateFields: """
	!variables.fromGit || !object.?spec.?metadata.?instance.hasValue() ? [] :
	(oldObject.?spec.?metadata.?state.hasValue()
	  ? [JSONPatch{op: 'add', path: '/spec/metadata/state', value: oldObject.spec.metadata.state}] : []) +
	(oldObject.?spec.?metadata.?instance.?state.hasValue()
	  ? [JSONPatch{op: 'add', path: '/spec/metadata/instance/state', value: oldObject.spec.metadata.instance.state}] : [])
	"""
