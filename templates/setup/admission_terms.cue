package setup

import (
	"encoding/json"
	"strings"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell/rules"
)

_hardwareUpdates: {apiGroups: ["tinkerbell.org"], apiVersions: ["v1alpha1"], resources: ["hardware"], operations: ["UPDATE"], scope: "*"}

// _terms are the CEL variables that both policies have.
_terms: [{
	// Controllers must stay free to release a machine. `wrought apply` also sees the
	// Workflows, and decides for itself; it alone turns field validation off.
	name:       "fromGit"
	expression: """
		has(request.options) && request.options.?fieldManager.orValue('') in \(json.Marshal(delivery.Managers)) &&
		request.options.?fieldValidation.orValue('') != 'Ignore'
		"""
}, {
	name: "before", expression: "oldObject.metadata.?annotations.orValue({})"
}, {
	name: "after", expression: "object.metadata.?annotations.orValue({})"
}, {
	name: "armed", expression: "oldObject.?spec.?interfaces.orValue([]).exists(i, i.?netboot.?allowPXE.orValue(false))"
}, {
	name: "spent", expression: "variables.before[?'\(delivery.Approval.spent)'].orValue('').split('\\n').filter(text, text != '')"
}, for Name, signs in rules.InUse {
	name: Name
	expression: strings.Join([for sign in signs let stored = "oldObject[?'\(strings.Join(sign.path, "'][?'"))']" {
		[
			if sign.value == _|_ {"!(\(stored).orValue('') in ['', '\(sign.except)'])"},
			if sign.path[1] == "finalizers" {"'\(sign.value)' in \(stored).orValue([])"},
			if sign.value != _|_ {"\(stored).orValue('') == '\(sign.value)'"},
		][0]
	}], " ||\n")
}]
