package osconfig

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

// pair has two valid machines, a and b, for a case to add to.
const pair = `values:
  installCRD: false
  models: {m: {interfaces: {e: {speed: 1G}}, disks: {os: {device: /dev/sda}, data: {}}}}
  pools: {p: {instance: {installDisk: os, bootInterface: e}}}
  networks:
    plain: {cidr: 10.0.0.0/24, mtu: 1500}
    jumbo: {cidr: 10.1.0.0/24, vlan: 7, mtu: 9000}
    other: {cidr: 10.2.0.0/24, vlan: 7, mtu: 4000, gateway: 10.2.0.1}
  machines:
    a: {model: m, pool: p, attributes: {interfaces: {e: {mac: "02:00:00:00:00:0a"}}, %s}, %s}
    b: {model: m, pool: p, attributes: {interfaces: {e: {mac: "02:00:00:00:00:0b"}}, %s}}
`

func TestWhatTwoMachinesMayShare(t *testing.T) {
	const wwn, mac = "5000c500a1b2c3d4", "02:00:00:00:0c:0c"
	for _, c := range [][3]string{
		{"height: 2, location: {rack: r, unit: 1}", "location: {rack: r, unit: 3}", ""},
		{"height: 2, location: {rack: r, unit: 1}", "location: {rack: r, unit: 2}", "b: rack position r/U2 is also on a"},
		{"location: {rack: r, unit: 5, slot: x}", "height: 4, location: {rack: r, unit: 2}", "rack position r/U5 is also on"},
		{"height: 2, location: {rack: r, unit: 1, slot: x}", "height: 2, location: {rack: r, unit: 1, slot: z}", ""},
		{"disks: {data: {wwn: naa." + wwn + "}}", "disks: {data: {wwn: naa." + wwn + "}}", ""},
		{"disks: {os: {wwn: naa." + strings.ToUpper(wwn) + "}}", "disks: {data: {wwn: " + wwn + "}}", "b: WWN " + wwn + " is also on a"},
		{"bmc: {address: x, mac: 02-00-00-00-00-0A}", "", ""},
		{"bmc: {address: x, mac: 02-00-00-00-00-0B}", "", "a: MAC 02:00:00:00:00:0b is also on b"},
		{"bmc: {address: x, mac: '" + mac + "'}", "bmc: {address: z, mac: 0200.0000.0C0C}", "b: MAC " + mac + " is also on a"},
		{"bmc: {address: x, systemName: a, mac: '" + mac + "'}", "bmc: {address: x, systemName: b, mac: '" + mac + "'}", ""},
	} {
		requireVerdict(t, fmt.Sprintf(pair, c[0], "", c[1]), c[2])
	}
}

func requireVerdict(t *testing.T, file, want string) []module.Object {
	t.Helper()
	objects, err := render(t, []byte(strings.ReplaceAll(file, ", }", "}")))
	if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n")) {
		t.Errorf("got %v, want %q, of\n%s", err, want, file)
	}
	return objects
}

func TestSettingsThatCannotWork(t *testing.T) {
	onPort := func(settings string) string { return "instance: {interfaces: {e: {" + settings + "}}}" }
	for own, want := range map[string]string{
		"without: {disks: [dta]}":                                                                 "without.disks.0: its model has no disk dta; did you mean data?",
		"without: {disks: [os]}":                                                                  "instance.installDisk: there is no disk os",
		onPort("mtu: 4000, addresses: {jumbo: 10.1.0.9}"):                                         "network jumbo has an MTU of 9000, and the link's mtu is 4000",
		onPort("addresses: {jumbo: 10.1.0.9, other: 10.2.0.9}"):                                   "network other has an MTU of 4000, and another on VLAN 7 has 9000",
		onPort("addresses: {jumbo: 10.1.0.9, plain: 10.0.0.9}"):                                   "would get the 9000 that a VLAN needs",
		onPort("mtu: 9000, addresses: {jumbo: 10.1.0.9, plain: 10.0.0.9}"):                        "",
		"instance: {bonds: {b: {members: [e], hashPolicy: layer2}}}":                              "hashPolicy: needs the mode 802.3ad or balance-xor",
		"instance: {bonds: {b: {members: [e]}}, interfaces: {e: {dhcpClient: ipv4}}}":             "move it to the bond",
		"instance: {preferredGateways: [plain], interfaces: {e: {addresses: {plain: 10.0.0.9}}}}": "no network or link plain with a gateway",
		"instance: {preferredGateways: [othr], interfaces: {e: {addresses: {other: 10.2.0.9}}}}":  "did you mean other?",
		"instance: {userData: a, userDataTemplate: b}":                                            "userDataTemplate: cannot be given together with userData",
	} {
		requireVerdict(t, fmt.Sprintf(pair, "", own, ""), want)
	}
}

// The controller holds Hardware that was written by hand to the same rules.
func TestHardwareWrittenByHand(t *testing.T) {
	var read []any
	must(0, utilyaml.Unmarshal([]byte(`
- metadata: {name: a, namespace: metal}
  spec:
    attributes: {interfaces: {"a \"b\"": {mac: "02:00:00:00:00:0a"}}}
    instance: {interfaces: {"a \"b\"": {addresses: {"": {address: 10.0.0.9, prefix: 24, gateway: 10.0.0.1}}}}}
- metadata: {name: b, namespace: metal}
  spec:
    attributes: {interfaces: {e: {mac: "02:00:00:00:00:0b"}}}
    instance:
      preferredGateways: [none]
      bonds: {b: {members: [e], lacpRate: fast}}
      interfaces: {e: {dhcpClient: both}, b: {mtu: 1500, addresses: {x: {address: 10.0.0.9, prefix: 24, mtu: 9000}}}}
`), &read))
	mapped := must(module.Tinkerbell([]module.Object{read[0].(module.Object), read[1].(module.Object)}))
	config := values.Get[string](mapped[0].Objects[0], "metadata", "annotations", annotation)
	if _, err := yaml.YAMLToJSONStrict([]byte(config)); err != nil || !strings.Contains(config, `via: "10.0.0.1"`) || strings.Contains(config, `"b"`) {
		t.Errorf("%v\n%s", err, config)
	}
	if len(mapped[1].Findings) != 4 {
		t.Errorf("want four findings, got %v", mapped[1].Findings)
	}
}

// The random machines also run without the validators, for the two routes to agree.
func TestBothRoutesGiveOneConfig(t *testing.T) {
	rendered(t, randomFleet(5, 10))
}

// A machine that fills its annotations was valid before there was a config, and stays so.
func TestAConfigThatDoesNotFit(t *testing.T) {
	fleet := randomFleet(6, 1)
	full := fleet.Machines["m0"]
	full.Annotations = map[schemas.MetadataKey]schemas.Script{"a": schemas.Script(strings.Repeat("x", 95<<10)), "b": schemas.Script(strings.Repeat("x", 95<<10))}
	full.Instance = &schemas.InstanceValues{Interfaces: map[schemas.Name]schemas.LinkValues{}}
	routes := slices.Repeat([]schemas.Route{{To: "172.16.0.0/24", Via: "10.0.0.2"}}, 64)
	fleet.Networks["n0"] = schemas.Network{CIDR: "10.0.0.0/16", NetworkSettings: schemas.NetworkSettings{Routes: routes}}
	full.Attributes = &schemas.AttributeValues{Interfaces: map[schemas.Name]schemas.InterfaceValues{}}
	full.Instance.BootInterface = "e0"
	for p := range 16 {
		name := schemas.Name(fmt.Sprint("e", p))
		full.Attributes.Interfaces[name] = schemas.InterfaceValues{MAC: schemas.TypedMAC(fmt.Sprintf("02:00:00:00:00:%02x", p))}
		full.Instance.Interfaces[name] = schemas.LinkValues{Addresses: map[schemas.Name]schemas.IP{"n0": hostIn(0, 10+p)}}
	}
	fleet.Machines["m0"] = full
	if config := rendered(t, fleet)[0].config; !strings.HasPrefix(config, "# The Hardware has no room") {
		t.Errorf("the annotation is %.200s", config)
	}
}

// CUE takes a struct whose comprehension gives nothing for an open value.
func TestAMachineWithNothingLeft(t *testing.T) {
	objects := requireVerdict(t, `values:
  output: tinkerbell
  admissionPolicy: false
  models: {m: {disks: {a: {}}, interfaces: {e: {}}}}
  pools: {p: {instance: {interfaces: {e: {mtu: 9000}}, tinkerbell: {interfaces: {e: {}}}}}}
  machines:
    a: {model: m, pool: p, without: {disks: [a], interfaces: [e]}, instance: {id: a}}
    b: {without: {}, instance: {id: b, bonds: {}, interfaces: {}, preferredGateways: [], userDataTemplate: "{{ len .labels }}{{ len .addresses }}"}}
`, "")
	if len(objects) != 2 || values.Get[string](objects[1], "spec", "userData") != "00" {
		t.Errorf("got %v", objects)
	}
}
