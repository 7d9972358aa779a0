package guard

import (
	"testing"

	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

func TestJudge(t *testing.T) {
	const (
		rendered = "metadata: {annotations: {wrought.dev/guarded: x}}, "
		os       = "spec: {metadata: {instance: {operating_system: {version: new}}}}"
	)
	annotated := func(annotations string) string { return "metadata: {annotations: {" + annotations + "}}, " }
	for name, c := range map[string]struct {
		before, after string
		installing    bool
		refusal       string
	}{
		"the next OS":            {"", os, false, ""},
		"the OS during install":  {"", os, true, "its spec.metadata.instance.operating_system.version changes from none to new"},
		"the first disk":         {"spec: {disks: [{device: a}]}", "spec: {disks: [{device: b}]}", false, "its install disk changes from a to b"},
		"user data is not shown": {"", "spec: {userData: secret}", false, "its spec.userData changes"},
		"a zero":                 {"spec: {interfaces: [{}]}", "spec: {interfaces: [{dhcp: {uefi: false}, netboot: {}}]}", false, ""},
		"an id on adoption":      {"", "spec: {agentID: a}", true, ""},
		"an id later":            {rendered, rendered + "spec: {agentID: a}", false, "its spec.agentID changes from none to a"},
		"DHCP with no lease":     {"spec: {interfaces: [{}]}", "spec: {interfaces: [{disableDhcp: true}]}", true, ""},
		"DHCP with a lease": {
			"spec: {interfaces: [{dhcp: {ip: {address: 10.0.0.1}}}]}", "spec: {interfaces: [{dhcp: {ip: {address: 10.0.0.1}}, disableDhcp: true}]}",
			false, "its spec.interfaces[0].disableDhcp changes from none to true",
		},
		"a policy":          {"", annotated("wrought.dev/netboot: always"), false, "its instance.netboot.policy changes from onDemand to always"},
		"a carried rack":    {annotated(`wrought.dev/spec: '{}'`), annotated(`wrought.dev/spec: '{"attributes": {"location": {"rack": "a"}}}'`), true, ""},
		"a carried MTU":     {annotated(`wrought.dev/spec: '{}'`), annotated(`wrought.dev/spec: '{"instance": {"mtu": 9000}}'`), false, "its instance.mtu changes from none to 9000"},
		"a new approval":    {annotated("wrought.dev/approve: a"), annotated("wrought.dev/approve: b") + os, true, ""},
		"the same approval": {annotated("wrought.dev/approve: a"), annotated("wrought.dev/approve: a") + "spec: {tinkVersion: 1}", false, "its spec.tinkVersion changes from none to 1"},
		"a spent approval":  {annotated(`wrought.dev/spent-approvals: "b\na"`), annotated("wrought.dev/approve: a") + "spec: {tinkVersion: 1}", false, "its spec.tinkVersion changes from none to 1"},
	} {
		parse := func(text string) machine.Machine {
			return machine.Machine{Tinkerbell: testobject.Parse(t, tinkerbell.Hardware, "{"+text+"}")}
		}
		verdict, refusal := Judge(parse(c.before), parse(c.after), tinkerbell.Use{Claimed: true, Installing: c.installing}), ""
		if verdict.Refuses() {
			refusal = verdict.String()
		}
		if refusal != c.refusal {
			t.Errorf("%s: got %q, want %q", name, refusal, c.refusal)
		}
	}
}
