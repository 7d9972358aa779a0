package tinkerbell

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/schemas"
)

// ClaimOn returns who has claimed a Hardware, or nil. The name is empty if only the
// claimant's finalizer is there.
func ClaimOn(hardware *kube.Object) *schemas.Claim {
	if !Claimed(hardware) {
		return nil
	}
	return &schemas.Claim{Name: hardware.Labels[Keys().Claimant], Namespace: hardware.Labels[Keys().ClaimantNamespace]}
}

// ClaimantStatus reads whether the provider counts its machine as installed, and its
// Ready condition, which older releases lack.
func ClaimantStatus(claimant *kube.Object) (provisioned bool, ready *metav1.Condition) {
	status := kube.Decode[struct {
		Ready          bool
		Initialization struct{ Provisioned bool }
		Conditions     []metav1.Condition
	}](claimant.Status)
	return status.Ready || status.Initialization.Provisioned, meta.FindStatusCondition(status.Conditions, schemas.ConditionReady)
}
