package machine

import (
	"slices"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/schemas"
)

// Where Tinkerbell and its Cluster API provider keep state in an object's metadata.
const (
	ClaimNameLabel        = "v1alpha1.tinkerbell.org/ownerName"
	ClaimNamespaceLabel   = "v1alpha1.tinkerbell.org/ownerNamespace"
	ProvisionedAnnotation = "v1alpha1.tinkerbell.org/provisioned"
	agentAnnotation       = "tinkerbell.org/agent-attributes"
)

// claimFinalizers are the provider's, in its present and its older spelling.
var claimFinalizers = []string{
	"infrastructure.cluster.x-k8s.io/tinkerbellmachine",
	"tinkerbellmachine.infrastructure.cluster.x-k8s.io",
}

// IsStateKey reports whether a label or an annotation is a controller's.
func IsStateKey(key string) bool {
	return slices.Contains([]string{ClaimNameLabel, ClaimNamespaceLabel, ProvisionedAnnotation, agentAnnotation}, key)
}

// Claim returns who uses the machine, or nil. The name is empty if only the
// claimant's finalizer is there.
func (m Machine) Claim() *schemas.Claim {
	if m.Tinkerbell == nil {
		return m.StoredStatus().Claim
	}
	claim := &schemas.Claim{Name: m.Tinkerbell.Labels[ClaimNameLabel], Namespace: m.Tinkerbell.Labels[ClaimNamespaceLabel]}
	if claim.Name == "" && !slices.ContainsFunc(m.Tinkerbell.Finalizers, func(f string) bool { return slices.Contains(claimFinalizers, f) }) {
		return nil
	}
	return claim
}

// Provisioned reports whether an OS has been installed.
func (m Machine) Provisioned() bool {
	if m.Tinkerbell == nil {
		return m.StoredStatus().Phase == schemas.PhaseProvisioned
	}
	return m.Tinkerbell.Annotations[ProvisionedAnnotation] == "true" ||
		kube.Decode[tinkerbellSpec](m.Tinkerbell.Spec).Metadata.Instance.State == "provisioned"
}

// Use says how the machine is in use, or is empty if it is free.
func (m Machine) Use() string {
	switch claim := m.Claim(); {
	case claim != nil:
		return claimedBy(claim)
	case m.Provisioned():
		return "provisioned"
	}
	return ""
}

func claimedBy(claim *schemas.Claim) string {
	switch {
	case claim.Name == "":
		return "claimed"
	case claim.Namespace == "":
		return "claimed by " + claim.Name
	}
	return "claimed by " + claim.Namespace + "/" + claim.Name
}

// StoredStatus is the status that the Wrought Hardware has now, if any.
func (m Machine) StoredStatus() schemas.HardwareStatus {
	if m.Hardware == nil {
		return schemas.HardwareStatus{}
	}
	return kube.Decode[schemas.HardwareStatus](m.Hardware.Status)
}
