package setup

import "wrought.dev/wrought/templates/tinkerbell/rules"

let Keys = rules.Keys
let claimantPath = "'/metadata/labels/' + jsonpatch.escapeKey('\(Keys.claimant)')"

// _deferOutOfService leaves a claimed machine's netboot as it is, so that its install can end.
_deferOutOfService: """
	!variables.claimed || !('\(Keys.outOfService)' in variables.after) || variables.after[?'\(Keys.netboot)'].orValue('') == 'never' ? [] :
	object.?spec.?interfaces.orValue([]).transformList(n, i,
	  has(i.netboot) && oldObject.?spec.?interfaces.orValue([]).exists(o,
	    o.?dhcp.?mac.orValue('') == i.?dhcp.?mac.orValue('') && o.?netboot.?allowPXE.orValue(false)),
	  JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE', value: true})
	"""

// _outOnRelease takes a machine out in the very write that releases it, so that no
// other claim gets in between.
_outOnRelease: """
	!('\(Keys.outOfService)' in variables.after) || !oldObject.metadata.?labels[?'\(Keys.claimant)'].hasValue() ||
	!has(object.metadata.labels) || '\(Keys.claimant)' in object.metadata.labels ? [] :
	[JSONPatch{op: 'add', path: \(claimantPath), value: '\(rules.NoClaimant)'}] +
	object.?spec.?interfaces.orValue([]).transformList(n, i, has(i.netboot),
	  JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE', value: false})
	"""

// _backInService removes the label that _outOnRelease set, which no field manager owns.
_backInService: """
	!('\(Keys.outOfService)' in variables.after) && object.metadata.?labels[?'\(Keys.claimant)'].orValue('') == '\(rules.NoClaimant)'
	? [JSONPatch{op: 'remove', path: \(claimantPath)}] : []
	"""

// _staysDisarmed is the validation that keeps a Workflow from arming a machine that is out.
_staysDisarmed: {
	expression: """
		object.metadata.?labels[?'\(Keys.claimant)'].orValue('') != '\(rules.NoClaimant)' || variables.armed ||
		!object.?spec.?interfaces.orValue([]).exists(i, i.?netboot.?allowPXE.orValue(false))
		"""
	reason:     "Forbidden"
	message:    "netboot cannot be armed, since the machine is outOfService in the values"
}
