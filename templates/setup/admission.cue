package setup

import (
	"strconv"
	"strings"

	"wrought.dev/wrought/templates/delivery"
)

// _admission has the findings, the objects and the probes of the admission policies.
//
// With output: tinkerbell, Git and Tinkerbell's controllers write the same objects.
// One policy keeps the controllers' state, and another guards machines in use.
_admission: {
	settings:          _
	Metadata=metadata: _
	kubeVersion:       string

	let minor = strconv.Atoi(strings.TrimRight(strings.Split(kubeVersion, ".")[1], "+"))
	let wanted = settings.output == "tinkerbell" && settings.admissionPolicy

	// Each fleet has policies of its own, which match only its objects.
	let owner = [if settings.bundle != _|_ {"wrought.dev/bundle"}, "instance.timoni.sh/name"][0]
	let policies = [{
		kind:    "ValidatingAdmissionPolicy"
		name:    "wrought-guard"
		version: "v1"
		spec:    _guard
		binding: validationActions: ["Deny"]
	}, {
		kind: "MutatingAdmissionPolicy"
		name: "wrought-keep-state"
		version: [if minor >= 36 {"v1"}, "v1beta1"][0]
		spec: _keepState
		binding: {}
	}]

	findings: [if wanted && minor < 34 {
		code: "old-kubernetes"
		path: ["admissionPolicy"]
		message: "Kubernetes 1.\(minor) has no MutatingAdmissionPolicy, without which timoni apply disarms netboot during an install; use wrought apply, or the controller with output: wrought, or accept that with admissionPolicy: false"
	}]
	objects: [
		if wanted for policy in policies
		let Name = "\(policy.name).\(Metadata.namespace).\(Metadata.name)"
		for object in [{
			kind: policy.kind
			spec: policy.spec
			spec: matchConstraints: {
				matchPolicy: "Equivalent"
				namespaceSelector: {}
				objectSelector: matchLabels: {(owner): Metadata.name, "instance.timoni.sh/namespace": Metadata.namespace}
			}
		}, {
			kind: "\(policy.kind)Binding"
			spec: {policy.binding, policyName: Name}
		}] {
			object
			apiVersion: "admissionregistration.k8s.io/\(policy.version)"
			metadata: {name: Name, labels: Metadata.labels, annotations: delivery.Keep}
		},
	]

	// A server takes a second to enforce a new policy, and does not say when it
	// does. It refuses this ConfigMap until then, which stops Timoni in time.
	probes: [if wanted {
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: {
			name:      "wrought-probe.\(Metadata.name)"
			namespace: Metadata.namespace
			labels:    Metadata.labels
			// These two apply all at once, and would never get as far as the policy.
			annotations: {"kustomize.toolkit.fluxcd.io/ssa": "Ignore", "argocd.argoproj.io/hook": "Skip"}
		}
		data: "Wrought's admission policy is not in force yet, so no machine was written. Run the same command again.": ""
	}]
}
