package machine

import (
	"slices"
	"testing"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

func TestKeysClash(t *testing.T) {
	ours := IdentityOf(testobject.Parse(t, kube.Hardware, `spec:
  attributes: {bmc: {address: 192.0.2.9, port: 8001}}
  instance: {id: a, interfaces: {e: {addresses: {n: {address: "2001:db8::1"}}}}}`)).Keys()
	for _, c := range []struct {
		name string
		kind kube.Kind
		spec string
		want bool
	}{
		{"another spelling of an address", tinkerbell.Hardware, `metadata: {instance: {ips: [{address: "2001:DB8:0::01"}]}}`, true},
		{"a host at the BMC's address", tinkerbell.Hardware, `interfaces: [{dhcp: {ip: {address: 192.0.2.9}}}]`, true},
		{"an id as the agent's", tinkerbell.Hardware, `agentID: a`, true},
		{"the same virtual BMC", tinkerbell.BMC, `connection: {host: 192.0.2.9, port: 623, providerOptions: {redfish: {port: 8001}}}`, true},
		{"a virtual BMC on another port", tinkerbell.BMC, `connection: {host: 192.0.2.9, providerOptions: {redfish: {port: 8002}, ipmitool: {port: 8002}}}`, false},
		{"a port that Rufio ignores", tinkerbell.BMC, `connection: {host: "https://192.0.2.9", port: 8002}`, true},
		{"nothing at all", tinkerbell.Hardware, `interfaces: [{}]`, false},
	} {
		theirs := IdentityOf(testobject.Parse(t, c.kind, "spec: {"+c.spec+"}")).Keys()
		if got := slices.ContainsFunc(ours, func(h identity.Key) bool { return slices.ContainsFunc(theirs, h.Clashes) }); got != c.want {
			t.Errorf("%s: clash is %v, want %v", c.name, got, c.want)
		}
	}
}
