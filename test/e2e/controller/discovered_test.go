package controller

import (
	"fmt"
	"testing"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

func TestReplacesWhatWasDiscovered(t *testing.T) {
	cluster := StartWithWrought(t)
	r, found := New(t, cluster, "wrought", 0), cluster.Namespace(t, "found")
	for name, mac := range map[string]string{"free": "02:00:00:00:01:00", "busy": "02:00:00:00:02:00"} {
		found.Create(Tinkerbell, "tinkerbell", fmt.Sprintf(`{apiVersion: tinkerbell.org/v1alpha1, kind: Hardware,
  metadata: {name: %s, labels: {tinkerbell.org/auto-discovered: "true"}}, spec: {agentID: %[2]q, interfaces: [{dhcp: {mac: %[2]q}}]}}`, name, mac))
		r.Create(Hardware, "flux", byHand(name, withMAC(mac)))
	}
	found.SetWorkflow("busy", "RUNNING")
	RunController(r)

	Eventually(t, "the discovered Hardware", func() int { return len(found.List(Tinkerbell)) }, 1)
	Equal(t, "the MAC of its replacement", bootMAC(r, "free"), any("02:00:00:00:01:00"))
	AwaitReason(r, "busy", "Synced", "Conflict")
	Equal(t, "the MAC of the one in use", Field(found.Get(Tinkerbell, "busy"), "spec", "interfaces", 0, "dhcp", "mac"), any("02:00:00:00:02:00"))
}
