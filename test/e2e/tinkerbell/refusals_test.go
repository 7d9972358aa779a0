package tinkerbell

import (
	"errors"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
)

func passing(change string) string { return n1("instance: {tinkerbell: {" + change + "}}") }

func passingInstance(change string) string {
	return passing("hardware: {metadata: {instance: {" + change + "}}}")
}

// withN2 adds a second machine with a BMC, and more of its own.
func withN2(attributes, instance string) string {
	return `machines: {n2: {attributes: {interfaces: {m: {mac: "02:00:00:00:00:0b"}}, bmc: {address: 10.100.0.2` + attributes + `}}, instance: {` + instance + `}}}`
}

const privateKey = `"-----BEGIN PRIVATE KEY-----"`

// refusals are changes to base, each with the one finding that it must give.
var refusals = map[string][2]string{
	"a MAC twice":           {`machines: {n2: {attributes: {interfaces: {m: {mac: "02:00:00:00:00:0a"}}}}}`, "MAC 02:00:00:00:00:0a is also on n1"},
	"an address twice":      {withN2("", "interfaces: {m: {addresses: {prod: 10.0.0.10}}}"), "address 10.0.0.10 is also on n1"},
	"a MAC with a space":    {n1(`attributes: {interfaces: {m: {mac: "02:00:00:00:00:0a "}}}`), "is not a MAC address"},
	"a port without a MAC":  {n1("attributes: {interfaces: {z: {speed: 1G}}}, instance: {bootInterface: m}"), "interfaces.z.mac: is missing"},
	"an unknown boot port":  {n1("instance: {bootInterface: z}"), "there is no interface z"},
	"an unknown network":    {n1("instance: {interfaces: {m: {addresses: {z: 10.5.0.1}}}}"), "there is no network z"},
	"a disk to guess":       {n1("attributes: {disks: {z: {device: /dev/sdb}}}"), "installDisk: is missing"},
	"a nameserver by name":  {"networks: {prod: {nameservers: [dns.example.com]}}", "is not an IP address"},
	"VLAN 0":                {"networks: {prod: {vlan: 0}}", "0 is not from 1 to 4094"},
	"another arch":          {n1("attributes: {arch: amd64}"), "is not one of x86_64, aarch64"},
	"a URL and a script":    {n1("instance: {netboot: {ipxe: {url: 'http://example.com', script: exit}}}"), "exclude each other"},
	"a claim as a label":    {n1("labels: {v1alpha1.tinkerbell.org/ownerName: me}"), "is state"},
	"netboot with no port":  {"machines: {n2: {instance: {id: two, netboot: {ipxe: {binary: snp.efi}}}}}", "instance.netboot.ipxe: cannot reach Tinkerbell"},
	"too many keys to hold": {n1("instance: {sshKeys: [" + strings.Repeat("ssh-rsa "+strings.Repeat("A", 8000)+",", 7) + "]}"), "instance.sshKeys: hold more than"},

	"a tab in a cloud-config":     {n1(`instance: {userData: "#cloud-config\nruncmd:\n\t- hunter2"}`), "is not valid YAML"},
	"an id with a space":          {n1("instance: {id: rack 1}"), "breaks the installer's kernel argument"},
	"an id that is another's MAC": {withN2("", `id: "02:00:00:00:00:0a"`), "n2: instance id 02:00:00:00:00:0a is also on n1"},
	"an IPv6 server on IPv4":      {"networks: {prod: {ntp: ['2001:db8::1']}}", "ntp.0: 2001:db8::1 is IPv6"},
	"a boot network of no use":    {n1("instance: {bootNetwork: data}"), "the boot interface has no IPv4 address in a network data"},
	"another network's gateway":   {"networks: {half: {cidr: 10.0.0.0/24, gateway: 10.0.0.10}}", "10.0.0.10 is the gateway of network half"},
	"a BMC on a gateway":          {n1("attributes: {bmc: {address: '::ffff:a00:1'}}"), "10.0.0.1 is the gateway of network prod"},
	"a BMC on a broadcast":        {n1("attributes: {bmc: {address: 'https://10.1.0.3'}}"), "10.1.0.3 is the broadcast address of network data"},
	"a BMC with a port in it":     {n1("attributes: {bmc: {address: 'https://10.100.0.1:8443'}}"), "with no port or path"},
	"a BMC beside one on 443":     {"machines: {n2: {instance: {id: two}, attributes: {bmc: {address: 'https://10.100.0.1', port: 8443}}}}", "each has its own port other than 443"},
	"a system beside all":         {"machines: {n2: {instance: {id: two}, attributes: {bmc: {address: 10.100.0.1, systemName: b}}}}", "each its own systemName"},
	"a port that Dell ignores":    {n1("attributes: {bmc: {port: 8443, providers: [dell]}}"), "is ignored by the driver dell"},
	"a system that IPMI ignores":  {n1("attributes: {bmc: {systemName: a, providers: [ipmitool]}}"), "is ignored by the driver ipmitool"},
	"a scheme for IPMI":           {n1("attributes: {bmc: {address: 'https://bmc', providers: [ipmitool]}}"), "remove the scheme"},
	"passing an IPv6 server":      {passing("interfaces: {m: {dhcp: {name_servers: ['2001:db8::1']}}}"), "name_servers.0: 2001:db8::1 is IPv6"},

	"passing allowPXE":         {passing("interfaces: {m: {netboot: {allowPXE: true}}}"), "allowPXE: unknown field"},
	"passing a state":          {passingInstance("state: provisioned"), "state: unknown field"},
	"passing a claim":          {passing("machine: {labels: {v1alpha1.tinkerbell.org/ownerName: me}}"), "is state"},
	"passing an owner":         {passing("machine: {labels: {instance.timoni.sh/name: other}}"), "is set by Wrought"},
	"passing a typo":           {passing("hardware: {agentId: a}"), "did you mean agentID?"},
	"passing a MAC":            {passing(`interfaces: {m: {dhcp: {mac: "02:00:00:00:00:01"}}}`), "mac: unknown field"},
	"passing disks":            {passing("hardware: {disks: [{device: /dev/sdb}]}"), "disks: unknown field"},
	"passing another layout":   {passingInstance("storage: {disks: [{device: /dev/sdb, wipe_table: true}]}"), "would erase other disks than the install disk, /dev/sda"},
	"passing to no port":       {passing("interfaces: {z: {dhcp: {iface_name: eno1}}}"), "there is no interface z"},
	"passing to no BMC":        {"machines: {n2: {instance: {id: two, tinkerbell: {machine: {connection: {port: 0}}}}}}", "has no attributes.bmc"},
	"passing VLAN 4096":        {passing(`interfaces: {m: {dhcp: {vlan_id: "4096"}}}`), "is not a VLAN from 1 to 4094"},
	"passing half of TFTP":     {passing("interfaces: {m: {dhcp: {boot_file_name: a.efi}}}"), "needs both"},
	"passing TFTP under never": {n1("instance: {netboot: {policy: never}, tinkerbell: {interfaces: {m: {dhcp: {boot_file_name: a, tftp_server_name: b}}}}}"), "is sent at every boot"},
	"passing a second script":  {n1("instance: {netboot: {ipxe: {script: exit}}, tinkerbell: {interfaces: {m: {netboot: {ipxe: {url: 'http://example.com'}}}}}}"), "exclude each other"},
	"passing half of RPC":      {passing("machine: {connection: {providerOptions: {rpc: {logNotificationsDisabled: true}}}}"), "consumerURL: is missing"},
	"passing half of a Pi":     {passing("interfaces: {m: {netboot: {rpi: {firmwarePath: a}}}}"), "serialNum: is missing"},
	"passing another's id":     {withN2("", `tinkerbell: {hardware: {agentID: "02:00:00:00:00:0a"}}`), "set instance.id to 02:00:00:00:00:0a"},
	"passing another's IP":     {withN2("", "tinkerbell: {hardware: {metadata: {instance: {ips: [{address: 10.0.0.10}]}}}}"), "address 10.0.0.10 is also on n1"},
	"passing another's name":   {withN2("", "tinkerbell: {interfaces: {m: {dhcp: {hostname: N1}}}}"), "hostname n1 is also on n1"},
	"passing another's BMC":    {withN2("", "tinkerbell: {hardware: {bmcRef: {name: bmc-n1}}}"), "BMC object bmc-n1 is also on n1"},
	"passing another's port": {`machines: {n1: {attributes: {bmc: {port: 6230}}}, n2: {attributes: {bmc: {address: 10.100.0.1, port: 6231}},
		instance: {id: two, tinkerbell: {machine: {connection: {providerOptions: {ipmitool: {port: 6230}}}}}}}}`, "address 10.100.0.1 is also on n1"},
	"passing a private key":   {passingInstance("storage: {filesystems: [{mount: {files: [{contents: " + privateKey + "}]}}]}"), "instance.storage: holds a private key"},
	"a pool's private key":    {"pools: {p: {instance: {tinkerbell: {hardware: {metadata: {instance: {userdata: " + privateKey + "}}}}}}}", "userdata: holds a private key"},
	"passing a root password": {passingInstance("crypted_root_password: hunter2"), "is not a hash"},
	"passing a token": {passing("machine: {connection: {providerOptions: {rpc: {consumerURL: 'http://example.com', request: {staticHeaders: {Authorization: [hunter2]}}}}}}"),
		"staticHeaders.Authorization: carries a token or password"},
}

func TestRefusals(t *testing.T) {
	for name, c := range refusals {
		t.Run(name, func(t *testing.T) {
			_, err := render(t, dc1, overlay(t, c[0])...)
			if found, _ := errors.AsType[finding.List](err); len(found) != 1 || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("want one finding with %q and no secret, got: %v", c[1], err)
			}
		})
	}
}

func TestThePolicyFollowsTheClustersVersion(t *testing.T) {
	for version, want := range map[string]string{
		"1.34.3": "v1beta1", "v1.35.0-eks-1234": "v1beta1", "1.36.0": "v1", "1.40.1+k3s1": "v1",
	} {
		objects, err := render(t, fleet.Instance{Name: "dc1", Namespace: "metal", KubeVersion: version}, overlay(t, "")...)
		if err != nil {
			t.Fatal(err)
		}
		for _, object := range objects[2:4] {
			requireAt(t, object, map[string]string{"apiVersion": "admissionregistration.k8s.io/" + want, "metadata name": "wrought-keep-state.metal.dc1"})
		}
	}

	old := fleet.Instance{Name: "dc1", Namespace: "metal", KubeVersion: "1.33.5"}
	_, err := render(t, old, overlay(t, "")...)
	for _, way := range []string{"wrought apply", "the controller", "admissionPolicy: false"} {
		if err == nil || !strings.Contains(err.Error(), way) {
			t.Errorf("on 1.33, want a refusal that names %q, got: %v", way, err)
		}
	}
	if objects, err := render(t, old, overlay(t, "admissionPolicy: false")...); err != nil || len(objects) != 2 {
		t.Errorf("with the opt-out, want the Hardware and the Machine, got %d objects and %v", len(objects), err)
	}
}
