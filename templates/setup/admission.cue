package setup

import (
	"strconv"
	"strings"

	"wrought.dev/wrought/templates"
)

// Tinkerbell's controllers keep state in the objects that Timoni applies. This
// policy carries that state over from the stored object to the applied one.
Setup: {
	input:  _
	_fleet: _

	let minor = strconv.Atoi(strings.TrimRight(strings.Split(input.kubeVersion, ".")[1], "+"))
	let wanted = _fleet.settings.output == "tinkerbell" && _fleet.settings.admissionPolicy

	// Each fleet has a policy of its own, which matches only its objects.
	let Name = "wrought-keep-state.\(input.namespace).\(input.name)"
	let common = {
		apiVersion: "admissionregistration.k8s.io/\([if minor >= 36 {"v1"}, "v1beta1"][0])"
		metadata: {
			name:   Name
			labels: _fleet.metadata.labels
			annotations: "action.timoni.sh/prune": templates.Protection["action.timoni.sh/prune"]
		}
	}
	let owner = [if _fleet.settings.bundle != _|_ {"wrought.dev/bundle"}, "instance.timoni.sh/name"][0]

	_parts: "2-admission": {
		findings: [if wanted && minor < 34 {
			field:   "admissionPolicy"
			message: "Kubernetes 1.\(minor) has no MutatingAdmissionPolicy, without which timoni apply disarms netboot during an install; use wrought apply, or the controller with output: wrought, or accept that with admissionPolicy: false"
		}]
		objects: [
			if wanted {
				common
				kind: "MutatingAdmissionPolicy"
				spec: {
					_keepState
					matchConstraints: {
						resourceRules: [{apiGroups: ["tinkerbell.org"], apiVersions: ["v1alpha1"], resources: ["hardware"], operations: ["UPDATE"], scope: "*"}]
						matchPolicy: "Equivalent"
						namespaceSelector: {}
						objectSelector: matchLabels: {(owner): input.name, "instance.timoni.sh/namespace": input.namespace}
					}
				}
			},
			if wanted {
				common
				kind: "MutatingAdmissionPolicyBinding"
				spec: policyName: Name
			},
		]
	}
}
