package controller

import (
	"context"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// sometimes are the conditions that not every machine has.
var sometimes = []string{schemas.ConditionBMCReachable, schemas.ConditionAttributesMatch, schemas.ConditionOutOfService, schemas.ConditionReady}

// fleetWide are the faults that hit every machine at once, and so get no Event on each.
var fleetWide = []string{reasonMissing, reasonTooOld, tinkerbell.ReasonNotReported}

// report writes the status, if it has changed. Others' conditions stay.
func (p *reconciliation) report(ctx context.Context, synced metav1.Condition) error {
	p.Duplicates = p.store.duplicatesOf(p.Tinkerbell)
	stored, status := p.StoredStatus(), p.Status(synced)
	derived := status.Conditions
	status.Conditions = slices.DeleteFunc(slices.Clone(stored.Conditions), func(c metav1.Condition) bool {
		return slices.Contains(sometimes, c.Type) && meta.FindStatusCondition(derived, c.Type) == nil
	})
	for _, condition := range derived {
		meta.SetStatusCondition(&status.Conditions, condition)
	}
	if reflect.DeepEqual(stored, status) {
		return nil
	}
	if err := p.wrote(&p.Hardware)(p.client.SetStatus(ctx, p.Hardware, name, status)); err != nil {
		return err
	}

	before := meta.FindStatusCondition(stored.Conditions, schemas.ConditionReady)
	ready := meta.FindStatusCondition(derived, schemas.ConditionReady)
	if stored.Phase != "" && stored.Phase != status.Phase {
		ctrllog.FromContext(ctx).Info("Phase changed", "from", stored.Phase, "to", status.Phase)
	}
	if ready != nil && ready.Status == metav1.ConditionFalse && !slices.Contains(fleetWide, ready.Reason) && (before == nil || before.Reason != ready.Reason) {
		ctrllog.FromContext(ctx).Info("Not ready", "reason", ready.Reason, "message", ready.Message)
		p.warn(ready.Reason, ready.Message)
	}
	return nil
}

func (p *reconciliation) warn(reason, message string) {
	about := &corev1.ObjectReference{APIVersion: p.Hardware.APIVersion, Kind: p.Hardware.Kind, Namespace: p.Namespace, Name: p.Name, UID: p.Hardware.UID}
	// An Event's note may have 1,024 bytes.
	p.events.Eventf(about, nil, corev1.EventTypeWarning, reason, "Sync", "%s", strings.ToValidUTF8(message[:min(len(message), 1000)], ""))
}
