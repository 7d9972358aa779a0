// Package setup renders the objects that belong to no machine: the CRD, the admission
// policies, the controller and the install Template.
package setup

import (
	"list"

	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/install"
)

// Setup has no objects in an instance of a bundle, unless it has the bundle's name.
//
// In:  input, as for fleet.Fleet, and with kubeVersion. The machines are not read.
// Out:
//
//	findings      mistakes in the settings, each with a code, a path and a message
//	steps         cluster, the objects; and probes, which a server takes only once
//	              those are in force
//	objects       both steps in one list
//	uniqueKeys    none
//	healthChecks  what Timoni waits for
Setup: {
	Input=input: _

	_instance: fleet.Settings & {input: Input}
	let given = {settings: _instance.settings, metadata: _instance.metadata}
	let setsUp = (*_instance.settings.bundle | input.name) == input.name
	let crd = _crd & given
	let admission = _admission & given & {kubeVersion: input.kubeVersion}
	let controller = _controller & given
	let template = install.Template & given

	findings: [if setsUp for part in [admission, controller, template] for finding in part.findings {finding}]
	steps: {
		cluster: [if setsUp for part in [crd, admission, controller, template] for object in part.objects {object}]
		probes: [if setsUp for probe in admission.probes {probe}]
	}
	objects: list.Concat([steps.cluster, steps.probes])
	uniqueKeys: []
	healthChecks: {if _instance.settings.waitForSync {"wrought.dev/Hardware": _synced}}
}
