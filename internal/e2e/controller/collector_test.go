package controller

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "wrought.dev/wrought/internal/testcluster"
	. "wrought.dev/wrought/internal/testrig"
	"wrought.dev/wrought/internal/testtool"
)

func TestWithTheGarbageCollector(t *testing.T) {
	NeedFull(t)
	manager := testtool.OnPath(t, "kube-controller-manager")
	r := New(t, startWithTinkerbell(t), "wrought", 2)
	collector := testtool.Command(t, manager, "--controllers=garbagecollector", "--leader-elect=false", "--secure-port=0", "--kubeconfig", r.Kubeconfig)
	if err := collector.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = collector.Wait() })
	r.Apply()
	run(r)
	awaitSynced(r)
	r.Claim(N(0), "cp-1")
	awaitStatus(r, N(0), "phase", "Claimed")
	objects := func() []int { return []int{len(r.List(Hardware)), len(r.List(Tinkerbell)), len(r.List(BMC))} }

	for i, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan} {
		Equal(t, "the deletion", r.Client(Hardware).Delete(t.Context(), N(i), metav1.DeleteOptions{PropagationPolicy: &policy}), nil)
	}
	Eventually(t, "the collector has come for the BMC", func() bool { return Field(r.Get(BMC, "bmc-"+N(0)), "metadata", "deletionTimestamp") != nil }, true)
	Eventually(t, "the objects while one machine is claimed", objects, []int{1, 2, 2})
	awaitReason(r, N(0), "Ready", "WaitingForRelease")
	r.Release(N(0))
	Eventually(t, "the objects after its release", objects, []int{0, 1, 1})
	Equal(t, "the orphan's deletion", r.Get(Tinkerbell, N(1)).GetDeletionTimestamp(), nil)
}
