package osconfig

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"wrought.dev/wrought/schemas"
)

type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// maybe returns value or the zero value, which JSON leaves out.
func maybe[T any](d dice, value T) T { return oneOf(d, value, *new(T)) }

func shuffled[T any](d dice, items []T) []T {
	items = slices.Clone(items)
	d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// linkNames are valid in the values. Linux, netplan or YAML would trip over most.
var linkNames = []schemas.Name{
	"eth0", "eno1", "bond0", "enp129s0f0np0", "enp129s0f1np1", "fifteen-letters", "eth0.100", "100", "no", "null", "1e3", "lo", "all",
	"renderer", "a-name-that-is-far-too-long-for-linux-0", "a-name-that-is-far-too-long-for-linux-1",
}

// randomFleet is valid. Its networks are n0 to n11, of which the odd ones are IPv6.
func randomFleet(seed uint64, machines int) schemas.Values {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	fleet := schemas.Values{
		InstallCRD: new(false), AdmissionPolicy: new(false),
		Networks: map[schemas.Name]schemas.Network{}, Machines: map[schemas.ObjectName]schemas.Machine{},
	}
	for n := range 12 {
		fleet.Networks[schemas.Name(fmt.Sprint("n", n))] = randomNetwork(d, n)
	}
	for m := range machines {
		fleet.Machines[schemas.ObjectName(fmt.Sprint("m", m))] = randomMachine(d, m, fleet.Networks)
	}
	return fleet
}

func hostIn(network, host int) schemas.IP {
	if network%2 == 1 {
		return schemas.IP(fmt.Sprintf("2001:db8:%x::%x", network, host))
	}
	return schemas.IP(fmt.Sprintf("10.%d.%d.%d", network, host>>8, host&255))
}

func randomNetwork(d dice, n int) schemas.Network {
	cidr, far, everywhere, noRouter := fmt.Sprintf("10.%d.0.0/16", n), "172.%d.%d.0/24", "0.0.0.0/0", "0.0.0.0"
	if n%2 == 1 {
		cidr, far, everywhere, noRouter = fmt.Sprintf("2001:db8:%x::/64", n), "fd00:%d:%d::/48", "::/0", "::"
	}
	settings := schemas.NetworkSettings{
		VLAN: []schemas.VLAN{0, 0, 7, 100, 4094, 0}[n/2], OnLink: d.IntN(4) == 0,
		Nameservers: maybe(d, []schemas.IP{"192.0.2.53", hostIn(n, 3)}), Domain: maybe(d, oneOf[schemas.Hostname](d, "example.com", "no", "1e3")),
	}
	router := hostIn(n, 1)
	if settings.OnLink {
		router = hostIn(n+100, 1)
	}
	settings.Gateway = oneOf(d, router, router, "")
	for i := range d.IntN(3) {
		to := oneOf(d, fmt.Sprintf(far, 16+n, i+1), fmt.Sprintf(far, 16+n, i+1), fmt.Sprintf(far, 16+n, i+1), everywhere)
		settings.Routes = append(settings.Routes, schemas.Route{To: schemas.CIDR(to), Via: oneOf(d, hostIn(n, 2), router, schemas.IP(noRouter))})
	}
	settings.MTU = map[schemas.VLAN]int32{7: maybe[int32](d, 1400), 4094: maybe[int32](d, 9000)}[settings.VLAN]
	return schemas.Network{CIDR: schemas.CIDR(cidr), NetworkSettings: settings}
}

func randomMachine(d dice, m int, networks map[schemas.Name]schemas.Network) schemas.Machine {
	names := shuffled(d, linkNames)
	ports, bondNames := names[:1+d.IntN(5)], names[5:]
	attributes := &schemas.AttributeValues{Interfaces: map[schemas.Name]schemas.InterfaceValues{}}
	for p, name := range ports {
		// Python reads a MAC of such digits as a number, unless it is in quotes.
		attributes.Interfaces[name] = schemas.InterfaceValues{MAC: schemas.TypedMAC(fmt.Sprintf("52:54:00:%02d:%02d:%02d", m/60, m%60, p))}
	}
	instance := &schemas.InstanceValues{Interfaces: map[schemas.Name]schemas.LinkValues{}, Bonds: map[schemas.Name]schemas.BondValues{}}
	instance.BootInterface = oneOf(d, ports...)

	hosts := 10 + 64*m
	address := func(network int) schemas.IP { hosts++; return hostIn(network, hosts) }
	for i, rest := 0, ports; len(rest) > 0; i++ {
		name, size := rest[0], 1
		if d.IntN(3) == 0 {
			name, size = bondNames[i], 1+d.IntN(len(rest))
			instance.Bonds[name] = schemas.BondValues{Members: rest[:size], BondSettings: randomBond(d)}
			if d.IntN(2) == 0 {
				instance.Interfaces[rest[0]] = schemas.LinkValues{Addresses: map[schemas.Name]schemas.IP{"n0": address(0)}}
			}
		}
		rest = rest[size:]

		link := schemas.LinkValues{Addresses: map[schemas.Name]schemas.IP{}}
		link.MTU, link.DHCPClient = oneOf[int32](d, 0, 0, 9100), oneOf(d, "", "", "", "", "none", "ipv4", "ipv6", "both")
		for _, n := range d.Perm(len(networks))[:max(d.IntN(5), 1-i)] {
			link.Addresses[schemas.Name(fmt.Sprint("n", n))] = address(n)
		}
		instance.Interfaces[name] = link
		for _, network := range slices.Sorted(maps.Keys(link.Addresses)) {
			if networks[network].Gateway != "" && d.IntN(8) == 0 {
				instance.PreferredGateways = append(instance.PreferredGateways, oneOf(d, name, network))
			}
		}
		if link.DHCPClient != "" && link.DHCPClient != "none" && d.IntN(3) == 0 {
			instance.PreferredGateways = append(instance.PreferredGateways, name)
		}
	}
	instance.PreferredGateways = shuffled(d, instance.PreferredGateways)
	return schemas.Machine{Attributes: attributes, Instance: instance}
}

func randomBond(d dice) schemas.BondSettings {
	bond := schemas.BondSettings{
		Mode:                oneOf(d, "", "802.3ad", "802.3ad", "active-backup", "balance-rr", "balance-xor", "broadcast", "balance-tlb", "balance-alb"),
		MonitorMilliseconds: maybe(d, new(oneOf[int32](d, 0, 250))),
	}
	if bond.Mode == "802.3ad" {
		bond.LACPRate, bond.HashPolicy = oneOf(d, "", "slow", "fast"), oneOf(d, "", "layer2", "layer2+3", "layer3+4", "encap2+3", "encap3+4")
	}
	return bond
}
