package machine

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// Use reads Tinkerbell's objects, or without them what the controller last saw.
func (m Machine) Use() tinkerbell.Use {
	if m.Tinkerbell != nil {
		return tinkerbell.UseOf(m.Tinkerbell, m.Workflows)
	}
	stored := m.StoredStatus()
	return tinkerbell.Use{
		Claimed: stored.Claim != nil, Provisioned: stored.Phase == schemas.PhaseProvisioned, Installing: stored.Phase == schemas.PhaseProvisioning,
	}
}

// Claim returns who has claimed the machine, or nil.
func (m Machine) Claim() *schemas.Claim {
	if m.Tinkerbell == nil {
		return m.StoredStatus().Claim
	}
	return tinkerbell.ClaimOn(m.Tinkerbell)
}

// InUseAs says how the machine is in use, to follow "it is". It is empty if the
// machine is free.
func (m Machine) InUseAs() string {
	switch use := m.Use(); {
	case !use.InUse():
		return ""
	case use.Claimed:
		return claimedBy(m.Claim())
	case use.Unfinished != nil:
		return "being installed by the Workflow " + use.Unfinished.Name
	case use.Provisioned:
		return "provisioned"
	case use.Succeeded != nil:
		return "installed by the Workflow " + use.Succeeded.Name
	}
	return "being installed"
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

// service returns the condition OutOfService, if Git wants the machine out.
func (m Machine) service() (condition metav1.Condition, leaves bool) {
	if m.Tinkerbell == nil {
		return condition, false
	}
	reason := tinkerbell.OutOfServiceReason(m.Tinkerbell)
	if tinkerbell.IsOutOfService(m.Tinkerbell) {
		return Condition(schemas.ConditionOutOfService, metav1.ConditionTrue, "OutOfService", reason), true
	}
	return Condition(schemas.ConditionOutOfService, metav1.ConditionFalse, "WaitingForRelease", reason), reason != ""
}

// StoredStatus is the status that the Wrought Hardware has now, if any.
func (m Machine) StoredStatus() schemas.HardwareStatus {
	if m.Hardware == nil {
		return schemas.HardwareStatus{}
	}
	return kube.Decode[schemas.HardwareStatus](m.Hardware.Status)
}
