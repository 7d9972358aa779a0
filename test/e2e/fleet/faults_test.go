package fleet

import (
	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/fleet/values"
)

// fault sets fields of a random fleet, by their paths from the values.
type fault struct {
	// want is a part of the finding, and where a part of CUE's message.
	want, where string
	set         map[string]any
}

const (
	m0, m1  = "machines.m0.", "machines.m1."
	address = "instance.interfaces.eth0.addresses."
)

func allFaults(t *rapid.T) []fault {
	one := func(path string, value any, want string) fault { return fault{want, path, map[string]any{path: value}} }
	both := func(field string, first, second any, want string) fault {
		return fault{want + " is also on m0", m1 + field, map[string]any{m0 + field: first, m1 + field: second}}
	}
	with := func(f fault, path string, value any) fault {
		f.set[path] = value
		return f
	}
	twoDisks := values.Tree{"os": values.Tree{"device": "/dev/sda"}, "b": values.Tree{"device": "/dev/sdb"}}
	return []fault{
		one(m1+"attributes.interfaces.eth0.mac", string(respellMAC(t, portMAC(0, 0))), "MAC "+portMAC(0, 0)+" is also on m0"),
		one(m1+address+"v4", "10.1.1.0", "address 10.1.1.0 is also on m0"),
		one(m1+address+"v6", string(respellIP(t, "2001:db8:a::a0")), "address 2001:db8:a::a0 is also on m0"),
		one(m1+"attributes.bmc.address", "10.1.1.0", "address 10.1.1.0 is also on m0"),
		one(m1+"instance.hostname", "M0", "hostname m0 is also on m0"),
		both("instance.id", "0A-00-00-00-00-01", "0a:00:00:00:00:01", "id 0a:00:00:00:00:01"),
		both("attributes.serial", "abc", "ABC", "serial ABC"),
		both("attributes.location", values.Tree{"rack": "x", "unit": 9}, values.Tree{"rack": "x", "unit": 9}, "position x/U9"),
		both("attributes.bmc", values.Tree{"address": "bmc.example"}, values.Tree{"address": "BMC.example", "port": 623}, "bmc.example"),

		one(m1+address+"v4", "10.1.2.0", "outside network v4"),
		one(m1+address+"v4", "2001:db8:a::1:1", "outside network v4"),
		one(m1+address+"v4", "10.1.0.0", "the network address"),
		one(m1+address+"v4", "10.1.1.255", "the broadcast address"),
		one(m1+address+"v4", "10.1.0.1", "the gateway"),
		one(m1+address+"v4", oneOf(t, "999.1.1.1", "10.1.1.010", "10.1.1.9/23", "10.1.1.9 "), "is not an IP address"),
		one(m1+"attributes.bmc.address", oneOf(t, "999.1.1.1", "10.1.1", "1:::2"), "is not an IP address"),
		one("networks.v4.gateway", "10.2.0.1", "is outside 10.1.0.0/23"),
		with(one("networks.v4.gateway", "fe80::1", "not of the family"), "networks.v4.onLink", true),
		one("networks.v4.cidr", "10.1.1.0/23", "host bits"),
		one("networks.v4.cidr", "10.1.0.0/33", "is not a network"),
		one("networks.v4.vlan", oneOf(t, 0, 4095), "is not from 1 to 4094"),
		one("networks.v4.leaseSeconds", oneOf(t, 0, -1), "is not from 1 to"),
		one("networks.v4.nameservers", []any{"dns.example"}, "is not an IP address"),
		one(m1+"attributes.interfaces.eth0.mac", oneOf(t, "00:00:00:00:00:00", "01:00:5e:00:00:01", "FF-FF-FF-FF-FF-FF"), "multicast or zero"),
		one(m1+"attributes.interfaces.eth0.mac", "0a:bc:00:00:01:00 ", "is not a MAC"),

		one(m1+"model", "onee", "there is no model onee; did you mean one?"),
		one(m1+"pool", "tow", "there is no pool tow; did you mean two?"),
		one(m1+address+"v44", "10.1.1.9", "there is no network v44; did you mean v4?"),
		one(m1+"instance.interfaces.eth9", values.Tree{}, "there is no interface or bond eth9"),
		one(m1+"instance.bootInterface", "eth9", "there is no interface eth9"),
		one(m1+"instance.installDisk", "sdz", "there is no disk sdz"),
		one(m1+"instance.bonds.b.members", []any{"eth9"}, "there is no interface eth9"),
		with(one(m1+"instance.installDisk", nil, "name the disk to erase"), m1+"attributes.disks", twoDisks),
		with(one(m1+"instance.bootInterface", nil, "is missing"), m1+"attributes.interfaces.eth7.mac", portMAC(1, 7)),
		one("machines.nothing", values.Tree{}, "needs an interface with a MAC, or instance.id"),

		one("machines.Upper", values.Tree{}, "not a Kubernetes name"),
		{"read as an octal number", "machines.0o10", map[string]any{"machines.0o10.instance.id": "octal"}},
		one(m1+"labels.role", "a b", "not a Kubernetes label value"),
		{"cannot override", m1 + "labels", map[string]any{m1 + "labels": values.Tree{"instance.timoni.sh/name": "x"}}},
		{"is state", m1 + "labels", map[string]any{m1 + "labels": values.Tree{"v1alpha1.tinkerbell.org/ownerName": "x"}}},
		{"is reserved", m1 + "annotations", map[string]any{m1 + "annotations": values.Tree{"action.timoni.sh/force": "enabled"}}},
		one(m1+"instance.userData", "key: |\n  -----BEGIN OPENSSH PRIVATE KEY-----\n", "private key"),
		one("pools.one.instance.vendorData", "LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo=", "private key"),
		one(m1+"instance.netboot.ipxe", values.Tree{"url": "http://example.com/a", "script": "#!ipxe"}, "exclude each other"),
		one(m1+"attributes.serial", 83, "put it in quotes"),
		one(m1+"instance.hostnam", "x", "unknown field; did you mean hostname?"),
		one(m1+"status", values.Tree{}, "unknown field"),
	}
}
