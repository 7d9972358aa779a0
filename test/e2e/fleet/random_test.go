package fleet

import (
	"fmt"
	"net/netip"
	"strings"

	"pgregory.net/rapid"

	"wrought.dev/wrought/schemas"
)

// maybe returns value or the zero value, which JSON leaves out.
func maybe[T any](t *rapid.T, value T) T {
	if rapid.Bool().Draw(t, "given") {
		return value
	}
	return *new(T)
}

func oneOf[T any](t *rapid.T, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, "choice")
}

// awkwardText is text that YAML, JSON or CUE could take for something else.
func awkwardText(t *rapid.T) schemas.Text {
	return oneOf[schemas.Text](t, "Acme", "0123", "24.10", "no", "null", `\(x)`, `a: "b" # c`, "größe <&>", "1e3", "12:30", "{{ x }}", "'")
}

func randomFacts(t *rapid.T) schemas.Facts {
	return schemas.Facts{
		Arch:   maybe(t, oneOf(t, "x86_64", "aarch64")),
		Vendor: maybe(t, awkwardText(t)),
		Memory: maybe(t, oneOf[schemas.Size](t, "64Gi", "1.5Ti")),
		CPU:    maybe(t, &schemas.CPU{Sockets: maybe(t, oneOf[schemas.Count](t, 1, 2)), Model: maybe(t, awkwardText(t))}),
	}
}

func randomSettings(t *rapid.T) schemas.InstanceSettings {
	return schemas.InstanceSettings{
		OS:       maybe(t, &schemas.OS{Distro: maybe(t, awkwardText(t)), Version: maybe(t, awkwardText(t))}),
		Tags:     maybe(t, []schemas.Text{awkwardText(t), "b"}[:oneOf(t, 1, 2)]),
		UserData: maybe(t, oneOf[schemas.Script](t, "#!/bin/sh\nruncmd:\n\t- \"\"\"\\n\n", " x ")),
		Netboot: maybe(t, &schemas.Netboot{
			Policy:    maybe(t, oneOf(t, "onDemand", "always", "never")),
			Installer: maybe(t, &schemas.Installer{Kernel: maybe(t, awkwardText(t)), Initrd: maybe(t, awkwardText(t))}),
		}),
	}
}

func randomLabels(t *rapid.T) schemas.Metadata {
	return schemas.Metadata{
		Labels:      maybe(t, map[schemas.MetadataKey]schemas.LabelValue{oneOf[schemas.MetadataKey](t, "role", "example.com/a.b"): oneOf[schemas.LabelValue](t, "", "01", "x")}),
		Annotations: maybe(t, map[schemas.MetadataKey]schemas.Script{"note": schemas.Script(awkwardText(t))}),
	}
}

func machineName(i int) schemas.ObjectName { return schemas.ObjectName(fmt.Sprint("m", i)) }

func portMAC(machine, port int) string { return fmt.Sprintf("0a:bc:00:00:%02x:%02x", machine, port) }

func respellMAC(t *rapid.T, mac string) schemas.TypedMAC {
	digits := strings.ReplaceAll(mac, ":", "")
	return schemas.TypedMAC(oneOf(t, mac, strings.ToUpper(mac), strings.ReplaceAll(mac, ":", "-"), digits[:4]+"."+digits[4:8]+"."+digits[8:]))
}

func respellIP(t *rapid.T, ip string) schemas.IP {
	return schemas.IP(oneOf(t, ip, strings.ToUpper(ip), netip.MustParseAddr(ip).StringExpanded()))
}

// randomFleet is valid. Its first two machines have a port, eth0, with an
// address in the networks v4 and v6, for faults to build on.
func randomFleet(t *rapid.T) schemas.Values {
	fleet := schemas.Values{
		InstallCRD: new(false),
		Models:     map[schemas.Name]schemas.AttributeValues{},
		Pools:      map[schemas.Name]schemas.Pool{},
		Machines:   map[schemas.ObjectName]schemas.Machine{},
		Networks: map[schemas.Name]schemas.Network{
			"v4": {CIDR: "10.1.0.0/23", NetworkSettings: schemas.NetworkSettings{
				Gateway: "10.1.0.1", VLAN: maybe(t, oneOf[schemas.VLAN](t, 1, 4094)), LeaseSeconds: maybe[int64](t, 4294967294),
				Routes: maybe(t, []schemas.Route{{To: "10.8.0.0/13", Via: "10.1.0.2"}}),
			}},
			"v6": {CIDR: "2001:db8:a::/64", NetworkSettings: schemas.NetworkSettings{Nameservers: maybe(t, []schemas.IP{respellIP(t, "2001:db8::53")})}},
		},
	}
	for _, name := range []schemas.Name{"one", "two"} {
		fleet.Models[name] = schemas.AttributeValues{
			Facts: randomFacts(t),
			Disks: maybe(t, map[schemas.Name]schemas.Disk{"os": {Device: "/dev/sda", Size: "1T"}}),
		}
		fleet.Pools[name] = schemas.Pool{Metadata: randomLabels(t), Instance: maybe(t, &schemas.InstanceValues{InstanceSettings: randomSettings(t)})}
	}
	for i := range rapid.IntRange(2, 5).Draw(t, "machines") {
		fleet.Machines[machineName(i)] = randomMachine(t, i)
	}
	return fleet
}

func randomMachine(t *rapid.T, i int) schemas.Machine {
	m := schemas.Machine{
		Model: oneOf[schemas.Name](t, "", "one", "two"), Pool: oneOf[schemas.Name](t, "", "one", "two"),
		Metadata:   randomLabels(t),
		Attributes: &schemas.AttributeValues{Facts: randomFacts(t), Interfaces: map[schemas.Name]schemas.InterfaceValues{}},
		Instance:   &schemas.InstanceValues{InstanceSettings: randomSettings(t)},
	}
	ports := rapid.IntRange(0, 3).Draw(t, "ports")
	if i < 2 {
		ports = max(ports, 1)
	}
	for p := range ports {
		m.Attributes.Interfaces[schemas.Name(fmt.Sprint("eth", p))] = schemas.InterfaceValues{MAC: respellMAC(t, portMAC(i, p))}
	}
	m.Instance.ID = maybe(t, schemas.Text(fmt.Sprint("id", i)))
	switch {
	case ports == 0:
		m.Instance.ID = schemas.Text(fmt.Sprint("id", i))
	case ports > 1:
		m.Instance.BootInterface = oneOf[schemas.Name](t, "eth0", "eth1")
		m.Instance.Bonds = maybe(t, map[schemas.Name]schemas.BondValues{"bond0": {Members: []schemas.Name{"eth1"}}})
	}
	if ports > 0 {
		m.Instance.Interfaces = map[schemas.Name]schemas.LinkValues{"eth0": {Addresses: map[schemas.Name]schemas.IP{
			"v4": schemas.IP(fmt.Sprint("10.1.1.", i)), "v6": respellIP(t, fmt.Sprintf("2001:db8:a::%x", 0xa0+i)),
		}}}
	}
	if rapid.Bool().Draw(t, "own disks") {
		m.Attributes.Disks = map[schemas.Name]schemas.Disk{"os": {Device: "/dev/nvme0n1"}, "data": {Device: "/dev/nvme1n1"}}
		m.Instance.InstallDisk = oneOf[schemas.Name](t, "os", "data")
	}
	m.Attributes.Serial = maybe(t, schemas.Text(fmt.Sprint("SN", i)))
	m.Attributes.Location = maybe(t, &schemas.Location{Site: maybe[schemas.Name](t, "lab"), Rack: "01", Unit: int32(i + 1)})
	m.Attributes.BMC = maybe(t, &schemas.BMCValues{Address: "10.9.0.1", BMCSettings: schemas.BMCSettings{Port: schemas.Port(6230 + i), SecretName: "login"}})
	if ports == 0 && rapid.Bool().Draw(t, "bare") {
		m.Attributes, m.Instance.InstallDisk = nil, ""
	}
	return m
}
