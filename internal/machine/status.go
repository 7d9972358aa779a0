package machine

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/kube"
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
	if m.Tinkerbell != nil {
		status.Phase = schemas.PhaseAvailable
		armed := false
		for _, port := range kube.Decode[tinkerbellSpec](m.Tinkerbell.Spec).Interfaces {
			armed = armed || port.Netboot.AllowPXE
		}
		status.NetbootArmed = &armed
		if status.Claim = m.Claim(); status.Claim != nil {
			claimed = Condition(schemas.ConditionClaimed, metav1.ConditionTrue, "Claimed", claimedBy(status.Claim))
			status.Phase = schemas.PhaseClaimed
			if armed {
				status.Phase = schemas.PhaseProvisioning
			}
		}
		if m.Provisioned() {
			provisioned = Condition(schemas.ConditionProvisioned, metav1.ConditionTrue, "Provisioned", "")
			status.Phase = schemas.PhaseProvisioned
		}
	}
	conditions = append(conditions, claimed, provisioned)

	if _, has := BMCRef(m.Tinkerbell); has {
		var reachable metav1.Condition
		status.PowerState, reachable = m.observeBMC()
		conditions = append(conditions, reachable)
	}
	if match, observed := m.compareAttributes(); observed {
		conditions = append(conditions, match)
	}

	ready := readiness(conditions)
	if m.Main().DeletionTimestamp != nil {
		status.Phase = schemas.PhaseDeleting
		ready = Condition(schemas.ConditionReady, metav1.ConditionFalse, "Deleting", "")
		if status.Claim != nil {
			ready.Reason, ready.Message = "WaitingForRelease", "deletion waits until the machine is released; it is "+claimedBy(status.Claim)
		}
	}
	if ready.Status != metav1.ConditionUnknown {
		status.Ready = new(ready.Status == metav1.ConditionTrue)
	}
	status.Conditions = append(conditions, ready)
	for i := range status.Conditions {
		status.Conditions[i].ObservedGeneration = status.ObservedGeneration
	}
	return status
}

// readiness takes the first fault. A BMC that nobody has asked yet is none,
// since many clusters run no Rufio.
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

func (m Machine) observeBMC() (power string, reachable metav1.Condition) {
	const name = schemas.ConditionBMCReachable
	if m.BMC == nil {
		ref, _ := BMCRef(m.Tinkerbell)
		return "unknown", Condition(name, metav1.ConditionFalse, "BMCMissing", "there is no "+ref.String())
	}
	observed := kube.Decode[bmcStatus](m.BMC.Status)
	power, reachable = "unknown", Condition(name, metav1.ConditionUnknown, "NotObserved", "")
	if slices.Contains([]string{"on", "off"}, observed.PowerState) {
		power = observed.PowerState
	}
	for _, c := range observed.Conditions {
		switch {
		case c.Type == "Contactable" && c.Status == string(metav1.ConditionTrue):
			reachable = Condition(name, metav1.ConditionTrue, "Contactable", "")
		case c.Type == "Contactable" && c.Status == string(metav1.ConditionFalse):
			reachable = Condition(name, metav1.ConditionFalse, "BMCUnreachable", cmp.Or(c.Message, "Rufio cannot contact the BMC"))
		}
	}
	return power, reachable
}

func addresses(id Identity) []schemas.MachineAddress {
	list := []schemas.MachineAddress{{Type: "Hostname", Address: id.Hostname}}
	for _, address := range id.Addresses {
		list = append(list, schemas.MachineAddress{Type: "InternalIP", Address: address})
	}
	list = append(list, schemas.MachineAddress{Type: "BMC", Address: id.BMC.Host})
	return slices.DeleteFunc(list, func(a schemas.MachineAddress) bool { return a.Address == "" })
}
