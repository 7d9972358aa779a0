package fleet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
)

// contender is a machine whose MACs, addresses and ids come from so few that two often clash.
func contender(t *rapid.T, number int) string {
	pick := func(own string, contested ...string) string {
		if rapid.IntRange(0, 5).Draw(t, "contested") > 0 {
			return own
		}
		return oneOf(t, contested...)
	}
	mac := pick(fmt.Sprint("02:00:00:00:01:0", number), "02:00:00:00:00:0a", "02000000000A")
	address := pick(fmt.Sprint("v4: 10.0.1.", number), "v4: 10.0.0.9", "v6: '2001:db8::9'", "v6: '2001:DB8:0::9'")
	id := pick("", "id: same,", "id: 02-00-00-00-00-0A,", "id: 02000000000a,")
	passedIP := pick("", "hardware: {metadata: {instance: {ips: [{address: '::ffff:10.0.0.9'}]}}},")
	host := oneOf(t, "bmc.example.com", "https://BMC.example.com", pick(fmt.Sprint("10.1.0.", number), "10.0.0.9", "::ffff:a00:9", "https://[2001:db8::9]"))
	port := oneOf(t, "", "port: 443,", "port: 623,", "port: 8001,", "port: 8001,", "port: 8002,")
	system := oneOf(t, "", "", "systemName: a", "systemName: b")
	drivers := pick("", "ipmitool: {port: 8002}", "redfish: {port: 443}", "intelAMT: {port: 8001}", "intelAMT: {port: 16992}", "homeassistant: {switchEntityID: a}")
	return fmt.Sprintf(`m%d: {attributes: {interfaces: {e: {mac: %q}}, bmc: {address: %q, %s %s}},
		instance: {%s interfaces: {e: {addresses: {%s}}}, tinkerbell: {%s machine: {connection: {providerOptions: {%s}}}}}}`,
		number, mac, host, port, system, id, address, passedIP, drivers)
}

func fleetOf(output string, machines ...string) []byte {
	return fmt.Appendf(nil, `values: {output: %s, installCRD: false, admissionPolicy: false,
		networks: {v4: {cidr: 10.0.0.0/16}, v6: {cidr: "2001:db8::/64"}}, machines: {%s}}`, output, strings.Join(machines, ","))
}

// holdsOf are what plan and the controller take a machine to hold, once it is rendered alone.
func holdsOf(t *rapid.T, output, values string) []identity.Key {
	rendered, err := withWrought(fleetOf(output, values))
	if err != nil && strings.Contains(err.Error(), "is also on") {
		t.Skip("it clashes with itself")
	} else if err != nil {
		t.Fatal(err)
	}
	objects := machine.Objects{}
	for _, content := range rendered {
		object, err := kube.FromContent(content)
		if err != nil {
			t.Fatal(err)
		}
		objects.Add(object)
	}
	return objects.Machines()[0].Identity().Keys()
}

// The module compares the machines of one fleet, and Go a machine with live objects.
func TestTheModuleAndGoFindTheSameClashes(t *testing.T) {
	verdicts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		a, b := contender(t, 1), contender(t, 2)
		for _, output := range []string{"wrought", "tinkerbell"} {
			first, second := holdsOf(t, output, a), holdsOf(t, output, b)
			inGo := slices.ContainsFunc(first, func(hold identity.Key) bool { return slices.ContainsFunc(second, hold.Clashes) })
			_, inModule := withWrought(fleetOf(output, a, b))
			if inGo != (inModule != nil) {
				t.Fatalf("Go finds a clash: %v; the module says: %v\n%s", inGo, inModule, fleetOf(output, a, b))
			}
			verdicts[inGo]++
		}
	})
	if min(verdicts[true], verdicts[false]) < (verdicts[true]+verdicts[false])/10 {
		t.Errorf("too few cases of one verdict: %v", verdicts)
	}
}
