package machine

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

const maxMessage = 1024

// Condition returns a condition without times. A long message is cut short.
func Condition(name string, status metav1.ConditionStatus, reason, message string) metav1.Condition {
	if runes := []rune(message); len(runes) > maxMessage {
		message = string(runes[:maxMessage]) + "…"
	}
	return metav1.Condition{Type: name, Status: status, Reason: reason, Message: message}
}

// InSync is the Synced condition of a machine that Tinkerbell knows as Git does.
var InSync = Condition(schemas.ConditionSynced, metav1.ConditionTrue, "Synced", "")

// ReasonHeld is why a machine in use is not synced: a guarded change awaits approval.
const ReasonHeld = "InUse"

// LastSync is the stored Synced condition, if it is about the present spec.
func (m Machine) LastSync() metav1.Condition {
	synced := meta.FindStatusCondition(m.StoredStatus().Conditions, schemas.ConditionSynced)
	if synced == nil || synced.ObservedGeneration != m.Hardware.Generation {
		return Condition(schemas.ConditionSynced, metav1.ConditionUnknown, "NotSynced", "the controller has not seen this spec")
	}
	return Condition(synced.Type, synced.Status, synced.Reason, synced.Message)
}

// Status derives a machine's whole status from its objects, and from how the
// last sync went. The conditions have no transition times.
func (m Machine) Status(synced metav1.Condition) schemas.HardwareStatus {
	status := schemas.HardwareStatus{Addresses: addresses(m.Identity()), ObservedGeneration: m.Main().Generation}
	conditions := []metav1.Condition{synced}
	claimed := Condition(schemas.ConditionClaimed, metav1.ConditionFalse, "Unclaimed", "")
	provisioned := Condition(schemas.ConditionProvisioned, metav1.ConditionFalse, "NotProvisioned", "")

	status.Phase = schemas.PhasePending
	var fault *metav1.Condition
	if m.Tinkerbell != nil {
		use := m.Use()
		status.Phase, status.NetbootArmed, fault = phaseOf(use), new(tinkerbell.Armed(m.Tinkerbell)), m.installFault(use)
		if status.Claim = m.Claim(); status.Claim != nil {
			claimed = Condition(schemas.ConditionClaimed, metav1.ConditionTrue, "Claimed", claimedBy(status.Claim))
		}
		if use.Provisioned || use.Succeeded != nil {
			provisioned = Condition(schemas.ConditionProvisioned, metav1.ConditionTrue, "Provisioned", "")
		}
	}
	conditions = append(conditions, claimed, provisioned)

	if _, has := tinkerbell.BMCRef(m.Tinkerbell); has {
		bmc := m.BMCHealth()
		status.PowerState = bmc.Power
		conditions = append(conditions, Condition(schemas.ConditionBMCReachable, bmc.Reachable, bmc.Reason, bmc.Message))
	}
	if match, observed := m.compareAttributes(); observed {
		conditions = append(conditions, match)
	}

	ready := readiness(conditions)
	service, leaves := m.service()
	if leaves {
		conditions = append(conditions, service)
	}
	if service.Status == metav1.ConditionTrue {
		// A dead BMC or another part is to be expected during a repair.
		status.Phase, ready = schemas.PhaseOutOfService, readiness([]metav1.Condition{synced})
	}
	if fault != nil && synced.Status != metav1.ConditionFalse {
		ready = *fault
	}
	if m.Main().DeletionTimestamp != nil {
		status.Phase = schemas.PhaseDeleting
		ready = Condition(schemas.ConditionReady, metav1.ConditionFalse, "Deleting", "")
		if use := m.InUseAs(); use != "" && m.Tinkerbell != nil {
			ready.Reason, ready.Message = "WaitingForRelease", "deletion waits until the machine is released; it is "+use
		}
	}
	status.Conditions = conditions
	// A machine that is out is not ready, but Timoni and Flux would wait for one that says so.
	if status.Phase != schemas.PhaseOutOfService || ready.Status != metav1.ConditionTrue {
		status.Conditions = append(conditions, ready)
		if ready.Status != metav1.ConditionUnknown {
			status.Ready = new(ready.Status == metav1.ConditionTrue)
		}
	}
	for i := range status.Conditions {
		status.Conditions[i].ObservedGeneration = status.ObservedGeneration
	}
	return status
}

func phaseOf(use tinkerbell.Use) schemas.Phase {
	switch {
	case use.Unfinished != nil:
		return schemas.PhaseProvisioning
	case use.Provisioned || use.Succeeded != nil && use.Failed == nil:
		return schemas.PhaseProvisioned
	case use.Installing && use.Failed == nil:
		return schemas.PhaseProvisioning
	case use.Claimed:
		return schemas.PhaseClaimed
	}
	return schemas.PhaseAvailable
}

// readiness takes the first fault.
func readiness(conditions []metav1.Condition) metav1.Condition {
	for _, c := range conditions {
		switch {
		case c.Type == schemas.ConditionSynced && c.Status != metav1.ConditionTrue,
			c.Type == schemas.ConditionBMCReachable && c.Status == metav1.ConditionFalse,
			c.Type == schemas.ConditionAttributesMatch && c.Status == metav1.ConditionFalse:
			return Condition(schemas.ConditionReady, c.Status, c.Reason, c.Message)
		}
	}
	return Condition(schemas.ConditionReady, metav1.ConditionTrue, "Ready", "")
}

// BMCHealth is what Rufio last saw of the BMC that Tinkerbell's Hardware refers to.
func (m Machine) BMCHealth() tinkerbell.BMCHealth {
	if m.BMC != nil {
		return tinkerbell.HealthOf(m.BMC)
	}
	ref, _ := tinkerbell.BMCRef(m.Tinkerbell)
	return tinkerbell.BMCHealth{Power: "unknown", Reachable: metav1.ConditionFalse, Reason: "BMCMissing", Message: "there is no " + ref.String()}
}

func addresses(id identity.Identity) []schemas.MachineAddress {
	list := []schemas.MachineAddress{{Type: "Hostname", Address: id.Hostname}}
	for _, address := range id.Addresses {
		list = append(list, schemas.MachineAddress{Type: "InternalIP", Address: address})
	}
	list = append(list, schemas.MachineAddress{Type: "BMC", Address: id.BMC.Host})
	return slices.DeleteFunc(list, func(a schemas.MachineAddress) bool { return a.Address == "" })
}
