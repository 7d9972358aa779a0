package source

import (
	"cmp"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
)

// A row describes one port and one disk.
const (
	portName = "eth0"
	diskName = "os"
)

// machine is what a row says. An empty cell is nil.
type machine struct {
	// row gives its position to the values that no cell holds.
	row  *document.Node
	eksa bool

	name, namespace, hostname, disk                   *document.Node
	mac, address, netmask, gateway, nameservers, vlan *document.Node
	bmcAddress, bmcPort                               *document.Node
	// metadata holds the labels and annotations, and facts the other attributes.
	metadata, facts document.Node
}

func (m *machine) fill(d *inventory.Draft) {
	d.SetMetadata(&m.metadata)
	d.SetHostname(cmp.Or(m.hostname, m.name.WithText(m.name.Text())))
	if m.disk != nil {
		d.Attributes.Put(m.disk, "disks", diskName, "device")
	}
	m.fillPort(d)
	if m.bmcAddress != nil {
		m.fillBMC(d)
	}
	if m.eksa {
		m.fillEKSA(d)
	}
	d.Attributes.Underlay(&m.facts)
}

func (m *machine) fillPort(d *inventory.Draft) {
	d.AddPort(portName, m.row.At, m.mac)
	d.NoteIfUnleased(m.address)
	if m.address == nil {
		// There is no network to hold these.
		m.passOption(d, m.nameservers, "name_servers")
		m.passOption(d, m.vlan, "vlan_id")
		m.passOption(d, m.eksaLease(), "lease_time")
		return
	}
	network := d.AddAddress(portName, inventory.IP{At: m.address.At, Address: m.address, Netmask: m.netmask, Gateway: m.gateway})
	network.Put(m.nameservers, "nameservers")
	network.Put(m.eksaLease(), "leaseSeconds")
	if vlan := inventory.WholeNumber(m.vlan); vlan != nil {
		network.Put(vlan, "vlan")
	} else {
		m.passOption(d, m.vlan, "vlan_id")
	}
}

// passOption passes a DHCP option of the port through.
func (m *machine) passOption(d *inventory.Draft, value *document.Node, option string) {
	d.PassThrough.Put(value, "interfaces", portName, "dhcp", option)
}

func (m *machine) fillBMC(d *inventory.Draft) {
	bmc, name := &document.Node{At: m.bmcAddress.At}, m.name.Text()
	d.Attributes.Put(bmc, "bmc")
	d.SetBMCAddress(bmc, m.bmcAddress)
	// As a BMC's one port, IPMI's usual one would cut off Redfish, and the other way round.
	if !inventory.IsUsualPort(m.bmcPort.Int()) {
		bmc.Put(m.bmcPort, "port")
	}
	d.UseSecret(m.namespace.Text(), inventory.SecretName(name))

	// A machine whose name was taken keeps the names of its BMC and its Secret.
	if d.Key != name {
		d.SetSecretName(bmc, m.row.WithText(inventory.SecretName(name)))
		d.PassThrough.Put(m.row.WithText(inventory.BMCName(name)), "hardware", "bmcRef", "name")
	}
}
