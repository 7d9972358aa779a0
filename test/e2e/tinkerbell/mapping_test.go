package tinkerbell

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/test/harness/testtool"
)

// base is one valid machine, n1. Each case lays one change over it.
const base = `
values:
  output: tinkerbell
  networks:
    prod: {cidr: 10.0.0.0/22, gateway: 10.0.0.1, nameservers: [10.9.9.9]}
    data: {cidr: 10.1.0.0/30}
    a-v6: {cidr: "2001:db8::/64"}
  machines:
    n1:
      attributes:
        interfaces: {m: {mac: 02-00-00-00-00-0A}}
        disks: {m: {device: /dev/sda}}
        bmc: {address: 10.100.0.1}
      instance:
        interfaces: {m: {addresses: {prod: 10.0.0.10}}}
`

// overlay returns the files of base with a change, as YAML in flow style.
func overlay(t *testing.T, change string) []string {
	return []string{
		testtool.WriteFile(t, "base.yaml", []byte(base)),
		testtool.WriteFile(t, "change.yaml", []byte("values: {"+change+"}")),
	}
}

func n1(change string) string { return "machines: {n1: {" + change + "}}" }

func render(t *testing.T, in fleet.Instance, files ...string) ([]module.Object, error) {
	t.Helper()
	read, err := values.Read(files, nil)
	if err != nil {
		t.Fatal(err)
	}
	return fleet.Render(t.Context(), read, in, func(o module.Object) (module.Object, error) { return o, nil })
}

var dc1 = fleet.Instance{Name: "dc1", Namespace: "metal"}

// at follows a path whose steps are split by spaces, and reads JSON in a string
// that is in the way.
func at(value any, path string) any {
	for step := range strings.FieldsSeq(path) {
		if text, ok := value.(string); ok && json.Unmarshal([]byte(text), &value) != nil {
			return nil
		}
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		value = fields[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(items) {
			value = items[i]
		}
	}
	return value
}

// requireAt compares what is at each path with YAML, in which null means absent.
func requireAt(t *testing.T, value any, wanted map[string]string) {
	t.Helper()
	for path, text := range wanted {
		want, err := yaml.YAMLToJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(at(value, path)); string(got) != string(want) {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

const (
	port0      = "Hardware spec interfaces 0 "
	instance   = "Hardware spec metadata instance "
	carried    = "Hardware metadata annotations wrought.dev/spec "
	connection = "Machine spec connection "
	keep       = `action.timoni.sh/prune: disabled, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: "Prune=false,Delete=false"`
)

var mappings = map[string]struct {
	change string
	want   map[string]string
}{
	"what readers need": {"", map[string]string{
		"Hardware spec": `{agentID: "02:00:00:00:00:0a", bmcRef: {apiGroup: bmc.tinkerbell.org, kind: Machine, name: bmc-n1}, disks: [{device: /dev/sda}],
			interfaces: [{netboot: {}, disableDhcp: false, dhcp: {mac: "02:00:00:00:00:0a", hostname: n1, lease_time: 86400, name_servers: [10.9.9.9],
				ip: {address: 10.0.0.10, netmask: 255.255.252.0, gateway: 10.0.0.1, family: 4}}}],
			metadata: {instance: {id: "02:00:00:00:00:0a", hostname: n1, ips: [{address: 10.0.0.10, netmask: 255.255.252.0, gateway: 10.0.0.1, family: 4}]}}}`,
		"Hardware status":          "null",
		"Machine metadata name":    "bmc-n1",
		"Machine spec":             `{connection: {host: 10.100.0.1, port: 623, insecureTLS: false, authSecretRef: {name: bmc-n1-auth, namespace: metal}}}`,
		"CustomResourceDefinition": "null",
	}},
	"labels and protection": {n1("labels: {type: cp}"), map[string]string{
		"Hardware metadata labels type": "cp", "Machine metadata labels type": "cp",
		"Hardware metadata labels instance.timoni.sh/name": "dc1", "Machine metadata labels instance.timoni.sh/name": "dc1",
		"Hardware metadata annotations action.timoni.sh/prune": "disabled", "Hardware metadata annotations action.timoni.sh/wait": "disabled",
		"Machine metadata annotations":                          "{action.timoni.sh/wait: disabled, " + keep + "}",
		"MutatingAdmissionPolicy metadata annotations":          "{" + keep + "}",
		"ValidatingAdmissionPolicyBinding metadata annotations": "{" + keep + "}",
	}},
	"the boot interface and the install disk come first": {n1(`
		attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}, z: {mac: "02:00:00:00:00:02"}}, disks: {a: {device: /dev/sdb}, z: {device: /dev/disk/by-id/x}, spare: {size: 1T}}},
		instance: {bootInterface: z, installDisk: z}`), map[string]string{
		port0 + "dhcp mac": `"02:00:00:00:00:02"`, "Hardware spec agentID": `"02:00:00:00:00:02"`,
		"Hardware spec interfaces 1":            `{netboot: {}, disableDhcp: true, dhcp: {mac: "02:00:00:00:00:01", hostname: n1, lease_time: 86400}}`,
		"Hardware spec disks":                   "[{device: /dev/disk/by-id/x}, {device: /dev/sdb}, {device: /dev/sda}]",
		carried + "attributes disks spare size": "1T",
	}},
	"IPv6 has no netmask and no DHCP": {n1(`attributes: {interfaces: {z: {mac: "02:00:00:00:00:02"}}}, instance: {bootInterface: m, interfaces: {z: {addresses: {a-v6: "2001:DB8::0:5"}}}}`), map[string]string{
		"Hardware spec interfaces 1 dhcp ip": `{address: "2001:db8::5", family: 6}`, instance + "ips 1": `{address: "2001:db8::5", family: 6}`,
		"Hardware spec interfaces 1 disableDhcp": "true", port0 + "disableDhcp": "false",
	}},
	"further addresses are listed and carried": {n1(`instance: {interfaces: {m: {mtu: 9000, addresses: {a-v6: "2001:db8::5", data: 10.1.0.1}}}}`), map[string]string{
		port0 + "dhcp ip address": "10.0.0.10", instance + "ips 1": "{address: 10.1.0.1, netmask: 255.255.255.252, family: 4}", instance + "ips 2 family": "6",
		carried + "instance interfaces m addresses a-v6 prefix": "64", carried + "instance interfaces m mtu": "9000",
	}},
	"a bond answers through its boot member": {n1(`
		attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}, b: {mac: "02:00:00:00:00:02"}}},
		instance: {bootInterface: b, bonds: {bond0: {members: [a, b], mode: 802.3ad}}, interfaces: {bond0: {addresses: {prod: 10.0.0.11}}}}`), map[string]string{
		port0 + "dhcp mac": `"02:00:00:00:00:02"`, port0 + "dhcp ip address": "10.0.0.11", "Hardware spec interfaces 1 dhcp ip": "null",
		carried + "instance bonds": "{bond0: {members: [a, b], mode: 802.3ad}}",
	}},
	"dhcp: false on a bond covers every member": {n1(`
		attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}}},
		instance: {bootInterface: a, bonds: {bond0: {members: [a, m]}}, interfaces: {bond0: {dhcp: false, addresses: {prod: 10.0.0.11}}}}`), map[string]string{
		port0 + "disableDhcp": "true", "Hardware spec interfaces 1 disableDhcp": "true", "Hardware spec interfaces 1 dhcp ip address": "10.0.0.10",
	}},
	"the untagged network is leased": {"networks: {prod: {vlan: 100}}," + n1("instance: {interfaces: {m: {addresses: {data: 10.1.0.1}}}}"), map[string]string{
		port0 + "dhcp ip address": "10.1.0.1", port0 + "dhcp vlan_id": "null", instance + "ips 1 address": "10.0.0.10",
	}},
	"bootNetwork names another": {"networks: {prod: {vlan: 100}}," + n1("instance: {bootNetwork: prod, interfaces: {m: {addresses: {data: 10.1.0.1}}}}"), map[string]string{
		port0 + "dhcp ip address": "10.0.0.10", port0 + "dhcp vlan_id": `"100"`,
	}},
	"a MAC of bare digits":            {n1("attributes: {interfaces: {m: {mac: 02000000000B}}}"), map[string]string{port0 + "dhcp mac": `"02:00:00:00:00:0b"`}},
	"a cloud-config may repeat a key": {n1(`instance: {userData: "#cloud-config\na: 1\na: 2"}`), map[string]string{"Hardware spec userData": `"#cloud-config\na: 1\na: 2"`}},
	"a link-local gateway":            {"networks: {a-v6: {gateway: 'fe80::1'}}," + n1("instance: {interfaces: {m: {addresses: {a-v6: '2001:db8::5'}}}}"), map[string]string{instance + "ips 1 gateway": `"fe80::1"`}},
	"asking by MAC":                   {n1("instance: {id: one, tinkerbell: {askByMAC: true}}"), map[string]string{"Hardware spec agentID": "null", instance + "id": "one"}},
	"a system name turns off the drivers that ignore it": {n1("attributes: {bmc: {systemName: one}}"), map[string]string{
		connection + "host": "https://10.100.0.1", connection + "providerOptions": "{preferredOrder: [gofish], redfish: {systemName: one}}",
	}},
	"a BMC with a scheme":   {n1("attributes: {bmc: {address: 'http://BMC.example.com'}}"), map[string]string{connection + "host": "http://bmc.example.com", connection + "providerOptions": "{redfish: {port: 80}}"}},
	"a BMC on IPv6":         {n1("attributes: {bmc: {address: '2001:DB8:1::01'}}"), map[string]string{connection + "host": `"[2001:db8:1::1]"`}},
	"a pass-through of ips": {passing("interfaces: {m: {ips: {public: true}}}"), map[string]string{instance + "ips 0 public": "true"}},
	"another option for Argo CD keeps the protection": {n1("annotations: {argocd.argoproj.io/sync-options: 'ServerSideApply=true,Prune=confirm'}"), map[string]string{
		"Hardware metadata annotations argocd.argoproj.io/sync-options": `"ServerSideApply=true,Prune=confirm,Delete=false"`,
	}},
	"approvals": {"pools: {p: {approve: two}}," + n1("pool: p, approve: one"), map[string]string{
		"Hardware metadata annotations wrought.dev/approve": "one", "Machine metadata annotations wrought.dev/pool-approve": "two",
	}},
	"a network's settings": {"networks: {prod: {vlan: 100, ntp: [10.9.9.1], domain: example.com, leaseSeconds: 4294967294, routes: [{to: 10.8.0.0/16, via: 10.0.0.2}]}}", map[string]string{
		port0 + "dhcp vlan_id": `"100"`, port0 + "dhcp time_servers": "[10.9.9.1]", port0 + "dhcp domain_name": "example.com", port0 + "dhcp lease_time": "4294967294",
		port0 + "dhcp classless_static_routes": "[{destination_descriptor: 10.8.0.0/16, router: 10.0.0.2}, {destination_descriptor: 0.0.0.0/0, router: 10.0.0.1}]",
	}},
	"facts": {n1("attributes: {arch: aarch64, firmware: bios, vendor: Acme, serial: S1, memory: 1Ti, location: {site: ams1}}"), map[string]string{
		port0 + "dhcp arch": "aarch64", port0 + "dhcp uefi": "false", carried + "attributes serial": "S1", carried + "attributes memory": "1Ti",
		"Hardware spec metadata manufacturer slug": "Acme", "Hardware spec metadata facility facility_code": "ams1",
	}},
	"what the OS is given": {n1(`instance: {id: one, hostname: one.example.com, userData: u, vendorData: v, tags: [t], os: {distro: d, version: "1.10", imageTag: i, slug: s}}`), map[string]string{
		"Hardware spec agentID": "one", instance + "id": "one", instance + "hostname": "one.example.com", port0 + "dhcp hostname": "one.example.com",
		"Hardware spec userData": "u", "Hardware spec vendorData": "v", instance + "tags": "[t]",
		instance + "operating_system": `{distro: d, version: "1.10", image_tag: i, slug: s}`,
	}},
	"always": {n1("instance: {netboot: {policy: always}}"), map[string]string{port0 + "netboot": "{allowPXE: true}"}},
	"never":  {n1("instance: {netboot: {policy: never}}"), map[string]string{port0 + "netboot": "{allowPXE: false}"}},
	"what boots": {n1("instance: {netboot: {ipxe: {script: exit, binary: snp.efi}, installer: {kernel: k, kernelParams: [quiet]}}}"), map[string]string{
		port0 + "netboot": "{ipxe: {contents: exit, binary: snp.efi}, osie: {kernel: k, kernelParams: [quiet]}}",
	}},
	"SSH keys are no console logins": {n1("instance: {sshKeys: [ssh-ed25519 AAAA]}"), map[string]string{
		instance + "ssh_keys": "null", carried + "instance sshKeys": "[ssh-ed25519 AAAA]",
	}},
	"unless the user asks": {n1("instance: {sshKeys: [ssh-ed25519 AAAA], tinkerbell: {consoleLogins: true}}"), map[string]string{
		instance + "ssh_keys": "[ssh-ed25519 AAAA]",
	}},
	"a BMC's settings": {n1("attributes: {bmc: {port: 6230, secretName: s, insecureTLS: true, providers: [ipmitool], cipherSuite: 17}}"), map[string]string{
		connection + "providerOptions": `{preferredOrder: [ipmitool], ipmitool: {port: 6230, cipherSuite: "17"}, redfish: {port: 6230}}`,
		connection + "insecureTLS":     "true", connection + "authSecretRef name": "s",
	}},
	"a pool's pass-through and a machine's merge": {`
		pools: {p: {instance: {tinkerbell: {hardware: {metadata: {facility: {plan_slug: small, plan_version_slug: v1}}}, interfaces: {m: {ips: {public: true}}}}}}},` +
		n1("pool: p, instance: {tinkerbell: {hardware: {bmcRef: {name: other}, metadata: {facility: {plan_slug: large}}}, interfaces: {m: {dhcp: {lease_time: 60}}}}}"), map[string]string{
		"Hardware spec metadata facility": "{plan_slug: large, plan_version_slug: v1}", instance + "ips 0 public": "true",
		port0 + "dhcp lease_time": "60", port0 + "dhcp ip address": "10.0.0.10", "Hardware spec bmcRef name": "other", "Machine metadata name": "other",
	}},
}

func TestMapping(t *testing.T) {
	for name, c := range mappings {
		t.Run(name, func(t *testing.T) {
			objects, err := render(t, dc1, overlay(t, c.change)...)
			if err != nil {
				t.Fatal(err)
			}
			byKind := map[string]any{}
			for _, object := range objects {
				byKind[fmt.Sprint(object["kind"])] = object
			}
			requireAt(t, byKind, c.want)

			// The controller gets the same from Wrought's own Hardware.
			own, err := render(t, dc1, append(overlay(t, c.change), testtool.WriteFile(t, "own.yaml", []byte("values: {output: wrought, installCRD: false}")))...)
			if err != nil {
				t.Fatal(err)
			}
			mapped, err := module.Tinkerbell(own)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff([]module.Mapped{{Objects: slices.DeleteFunc(objects, isSetup), Findings: []module.Finding{}}}, mapped); diff != "" {
				t.Errorf("the controller's objects differ:\n%s", diff)
			}
		})
	}
}

func TestHardwareWrittenByHand(t *testing.T) {
	const twoPorts = `interfaces: {a: {mac: "02:00:00:00:00:01"}, b: {mac: "02:00:00:00:00:02"}}`
	var batch []module.Object
	if err := yaml.Unmarshal([]byte(`
- metadata:
    name: n1
    namespace: a
    labels: {type: cp, v1alpha1.tinkerbell.org/ownerName: someone, app.kubernetes.io/instance: app}
    annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}", v1alpha1.tinkerbell.org/provisioned: "true"}
  spec: {attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}}, disks: {a: {device: /dev/sda}}}}
- metadata: {name: n1, namespace: b}
  spec: {attributes: {`+twoPorts+`, disks: {a: {device: /dev/sda}, b: {device: /dev/sdb}}}}
- metadata: {name: n1, namespace: c}
  spec: {instance: {id: only}}
`), &batch); err != nil {
		t.Fatal(err)
	}
	mapped, err := module.Tinkerbell(batch)
	if err != nil {
		t.Fatal(err)
	}
	requireAt(t, mapped[0].Objects[0], map[string]string{
		"metadata labels": "{type: cp}", "metadata annotations v1alpha1.tinkerbell.org/provisioned": "null",
		"metadata annotations kubectl.kubernetes.io/last-applied-configuration": "null",
		"spec disks": "[{device: /dev/sda}]", "spec agentID": `"02:00:00:00:00:01"`, "spec interfaces 0 netboot": "{}",
	})
	var fields []string
	for _, found := range mapped[1].Findings {
		fields = append(fields, strings.Join(found.Path, "."))
	}
	if slices.Sort(fields); fmt.Sprint(fields) != "[instance.bootInterface instance.installDisk]" || mapped[1].Objects != nil {
		t.Errorf("with two ports and two disks, got %+v", mapped[1])
	}
	requireAt(t, mapped[2].Objects[0], map[string]string{"metadata namespace": "c", "spec": "{agentID: only, metadata: {instance: {id: only, hostname: n1}}}"})
}

func isSetup(object module.Object) bool { return resources[object["kind"]].Empty() }
