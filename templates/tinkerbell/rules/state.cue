// Package rules declares what Tinkerbell's controllers keep in its objects,
// when a machine is in use, and what may change then. The templates, the policies
// and Go all read it.
package rules

Keys: {
	claimant:          "v1alpha1.tinkerbell.org/ownerName"
	claimantNamespace: "v1alpha1.tinkerbell.org/ownerNamespace"
	provisioned:       "v1alpha1.tinkerbell.org/provisioned"
	agentReport:       "tinkerbell.org/agent-attributes"
	discovered:        "tinkerbell.org/auto-discovered"

	// Wrought renders the rest.
	//
	// outOfService holds the reason.
	outOfService: "wrought.dev/out-of-service"
	// netboot holds a policy other than onDemand, under which allowPXE is Git's.
	netboot: "wrought.dev/netboot"
	// carried holds the Wrought spec as JSON.
	carried: "wrought.dev/spec"
	// digest is a hash of the guarded part of that spec, since CEL cannot read JSON.
	digest: "wrought.dev/guarded"
}

// NoClaimant is the claimant of a machine that is out of service. The provider passes
// over any Hardware that has one, whatever its selector. No object can have this name.
NoClaimant: "OutOfService"

// State is what only controllers write. An apply keeps it, and an import drops it.
State: {
	labels: [Keys.claimant, Keys.claimantNamespace]
	annotations: [Keys.provisioned, Keys.agentReport]
	fields: [["spec", "metadata", "state"], ["spec", "metadata", "instance", "state"]]
}

// IsState has each of those labels and annotations.
IsState: {for keys in [State.labels, State.annotations] for key in keys {(key): true}}

// Steering are the annotations that operators set by hand for Rufio and EKS
// Anywhere. They are not drift.
Steering: [
	"bmc.tinkerbell.org/skip-contact-check",
	"tinkerbell.org/refresh-inventory",
	"tinkerbell.org/disable-outofband-inventory",
]

// InUse lists the signs on a Hardware, of which any one is enough. A sign is a
// value at a path, or in the list there. Without a value, any will do but `except`.
InUse: {
	claimed: [
		{path: ["metadata", "labels", Keys.claimant], except: NoClaimant},
		{path: ["metadata", "finalizers"], value: "infrastructure.cluster.x-k8s.io/tinkerbellmachine"},
		{path: ["metadata", "finalizers"], value: "tinkerbellmachine.infrastructure.cluster.x-k8s.io"},
	]
	provisioned: [
		{path: ["metadata", "annotations", Keys.provisioned], value: "true"},
		{path: ["spec", "metadata", "instance", "state"], value: "provisioned"},
	]
}
