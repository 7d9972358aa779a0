package setup

import (
	"encoding/json"
	"list"
	"strings"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell/rules"
)

// _keepState carries state over from the stored object to the applied one. An error
// in it would be an Invalid reply, on which `timoni apply --force` deletes the object.
_keepState: {
	failurePolicy:      "Fail"
	reinvocationPolicy: "Never"
	matchConstraints: resourceRules: [
		_hardwareUpdates,
		{apiGroups: ["bmc.tinkerbell.org"], apiVersions: ["v1alpha1"], resources: ["machines"], operations: ["UPDATE"], scope: "*"},
		{apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"], operations: ["CREATE", "UPDATE"], scope: "*"},
	]

	variables: [for term in _terms {term}, {
		// These ports have an allowPXE that is state. One that a netboot policy set must
		// not outlive that policy. A discovered port has no netboot, which in auto-proxy
		// mode is the same as armed.
		name:       "stateful"
		expression: """
			oldObject.?spec.?interfaces.orValue([]).filter(o, !('\(Netboot)' in variables.before) && o.?dhcp.?mac.hasValue() &&
			  (o.?netboot.?allowPXE.hasValue() ||
			    !has(o.netboot) && oldObject.metadata.?labels[?'\(rules.Keys.discovered)'].hasValue() && !variables.provisioned))
			"""
	}]

	mutations: [
		for rule in [
			{kinds: ["ConfigMap"], patches: "has(object.data) ? [JSONPatch{op: 'remove', path: '/data'}] : []"},
			{kinds: ["Hardware"], patches: _keepNetboot},
			{kinds: ["Hardware"], fromGit: true, patches: _deferOutOfService},
			{kinds: ["Hardware"], fromGit: true, patches: _spareInstalled},
			{kinds: ["Hardware"], fromGit: true, patches: _keepUserData},
			{kinds: ["Hardware"], fromGit: true, patches: _keepStateFields},
			{kinds: ["Hardware", "Machine"], fromGit: true, patches: _keepMetadata},
			{kinds: ["Hardware", "Machine"], fromGit: true, patches: _spendApprovals},
			{kinds: ["Hardware", "Machine"], fromGit: true, patches: _dropTrackingMarks},
			{kinds: ["Hardware"], patches: _outOnRelease},
			{kinds: ["Hardware"], patches: _backInService},
		] {
			patchType: "JSONPatch"
			jsonPatch: expression: """
				!(request.kind.kind in \(json.Marshal(rule.kinds)))\([if rule.fromGit != _|_ {" || !variables.fromGit"}, ""][0]) ? [] : (
				\(rule.patches)
				)
				"""
		},
	]
}

let Netboot = rules.Keys.netboot

// Interfaces are matched by MAC, since an edit may move them in the list.
_keepNetboot: """
	object.?spec.?interfaces.orValue([]).transformList(n, i,
	  has(i.netboot) && !has(i.netboot.allowPXE) && i.?dhcp.?mac.hasValue() && variables.stateful.exists(o, o.dhcp.mac == i.dhcp.mac),
	  JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE',
	    value: variables.stateful.filter(o, o.dhcp.mac == i.dhcp.mac)[0].?netboot.?allowPXE.orValue(true)})
	"""

// The policy always does not arm a machine that the provider has installed, or has
// just disarmed at the end of an install.
_spareInstalled: """
	variables.after[?'\(Netboot)'].orValue('') != 'always' ? [] :
	object.?spec.?interfaces.orValue([]).transformList(n, i,
	  has(i.netboot) && (variables.provisioned || variables.claimed && variables.before[?'\(Netboot)'].orValue('') == 'always' &&
	    !variables.armed),
	  JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE', value: false})
	"""

// Timoni and Flux erase what kubectl set, which after a restore includes a claim.
_keepMetadata: """
	\(json.Marshal(rules.State.labels)).map(k,
	  has(object.metadata.labels) && oldObject.metadata.?labels[?k].hasValue(),
	  JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey(k), value: oldObject.metadata.labels[k]}) +
	\(json.Marshal(list.Concat([rules.State.annotations, rules.Steering]))).map(k,
	  has(object.metadata.annotations) && k in variables.before && !(k in variables.after),
	  JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(k), value: variables.before[k]}) +
	(has(oldObject.metadata.finalizers) ? [JSONPatch{op: 'add', path: '/metadata/finalizers', value: oldObject.metadata.finalizers}] : [])
	"""

// While a machine is claimed, its user data is its claimant's.
_keepUserData: """
	variables.claimed && has(object.spec) && oldObject.?spec.?userData.hasValue()
	? [JSONPatch{op: 'add', path: '/spec/userData', value: oldObject.spec.userData}] : []
	"""

_keepStateFields: strings.Join([for steps in rules.State.fields
	let parent = strings.Join(list.Take(steps, len(steps)-1), ".?") {
		"""
	(object.?\(parent).hasValue() && oldObject.?\(strings.Join(steps, ".?")).hasValue()
	  ? [JSONPatch{op: 'add', path: '/\(strings.Join(steps, "/"))', value: oldObject.\(strings.Join(steps, "."))}] : [])
	"""
	}], " +\n")

let Approval = delivery.Approval

_spendApprovals: """
	[['\(Approval.machine)', '\(Approval.pool)'].map(k,
	  k in variables.before && variables.before[k] != variables.after[?k].orValue('') && !(variables.before[k] in variables.spent),
	  variables.before[k]) + variables.spent].map(texts,
	  size(texts) > 0 && has(object.metadata.annotations),
	  JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey('\(Approval.spent)'),
	    value: texts.transformList(n, text, n < \(Approval.spentLimit), string(text)).join('\\n')})
	"""

// Timoni adopts an object when it first gives it the fleet's labels.
_dropTrackingMarks: """
	request.options.fieldManager != 'timoni' || oldObject.metadata.?labels[?'instance.timoni.sh/name'].hasValue() ? [] :
	\(strings.Join([for part in ["labels", "annotations"] {
	"""
		\(json.Marshal([for tool in delivery.Tools for key in tool[part] {key}])).map(k,
		  object.metadata[?'\(part)'][?k].hasValue() && oldObject.metadata[?'\(part)'][?k].hasValue(),
		  JSONPatch{op: 'remove', path: '/metadata/\(part)/' + jsonpatch.escapeKey(k)})
		"""
}], " +\n"))
	"""
