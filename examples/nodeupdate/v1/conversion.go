package v1

import (
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/conversion"

	v2 "wrought.dev/wrought/examples/nodeupdate/v2"
)

// remainderKey is the annotation that carries what the other version has no
// place for, so that reading and writing back loses nothing.
const remainderKey = "brupop.bottlerocket.aws/conversion-remainder"

// +kubebuilder:object:generate=false
type remainder struct {
	State        string  `json:"state,omitempty"`
	CurrentState string  `json:"currentState,omitempty"`
	CrashCount   uint32  `json:"crashCount,omitempty"`
	FailedAt     *string `json:"failedAt,omitempty"`
}

// ConvertTo fills the hub from this version.
func (s *BottlerocketShadow) ConvertTo(hub conversion.Hub) error {
	to := hub.(*v2.BottlerocketShadow)
	return withRemainder(s.ObjectMeta, &to.ObjectMeta, func(kept remainder) (lost remainder) {
		to.Spec = v2.Spec{StateTransitionTimestamp: s.Spec.StateTransitionTimestamp, Version: s.Spec.Version}
		to.Spec.State, lost.State = convertState(s.Spec.State, kept.State, upgrade, downgrade)
		if s.Status != nil {
			to.Status = &v2.Status{
				CurrentVersion: s.Status.CurrentVersion, TargetVersion: s.Status.TargetVersion,
				CrashCount: kept.CrashCount, StateTransitionFailureTimestamp: kept.FailedAt,
			}
			to.Status.CurrentState, lost.CurrentState = convertState(s.Status.CurrentState, kept.CurrentState, upgrade, downgrade)
		}
		return lost
	})
}

// ConvertFrom fills this version from the hub.
func (s *BottlerocketShadow) ConvertFrom(hub conversion.Hub) error {
	from := hub.(*v2.BottlerocketShadow)
	return withRemainder(from.ObjectMeta, &s.ObjectMeta, func(kept remainder) (lost remainder) {
		s.Spec = Spec{StateTransitionTimestamp: from.Spec.StateTransitionTimestamp, Version: from.Spec.Version}
		s.Spec.State, lost.State = convertState(from.Spec.State, kept.State, downgrade, upgrade)
		if from.Status != nil {
			s.Status = &Status{CurrentVersion: from.Status.CurrentVersion, TargetVersion: from.Status.TargetVersion}
			s.Status.CurrentState, lost.CurrentState = convertState(from.Status.CurrentState, kept.CurrentState, downgrade, upgrade)
			lost.CrashCount, lost.FailedAt = from.Status.CrashCount, from.Status.StateTransitionFailureTimestamp
		}
		return lost
	})
}

// withRemainder copies the metadata, hands convert the old remainder and stores the new one.
func withRemainder(from metav1.ObjectMeta, to *metav1.ObjectMeta, convert func(kept remainder) (lost remainder)) error {
	var kept remainder
	if text, ok := from.Annotations[remainderKey]; ok {
		if err := json.Unmarshal([]byte(text), &kept); err != nil {
			return fmt.Errorf("annotation %s: %w", remainderKey, err)
		}
	}
	from.DeepCopyInto(to)
	delete(to.Annotations, remainderKey)
	lost := convert(kept)
	if lost == (remainder{}) {
		return nil
	}
	text, err := json.Marshal(lost)
	metav1.SetMetaDataAnnotation(to, remainderKey, string(text))
	return err
}

// convertState prefers the state that was kept, unless the object has moved on since.
func convertState[From, To ~string](state From, kept string, forth func(From) To, back func(To) From) (converted To, lost string) {
	converted = forth(state)
	if kept != "" && back(To(kept)) == state {
		converted = To(kept)
	}
	if back(converted) != state {
		lost = string(state)
	}
	return converted, lost
}

func upgrade(state State) v2.State {
	if state == StagedUpdate || state == PerformedUpdate {
		return v2.StagedAndPerformedUpdate
	}
	return v2.State(state)
}

func downgrade(state v2.State) State {
	switch state {
	case v2.StagedAndPerformedUpdate:
		return PerformedUpdate
	case v2.ErrorReset:
		return Idle
	}
	return State(state)
}
