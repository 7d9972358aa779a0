package source

import (
	"net/netip"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
)

// eksaNamespace is where EKS Anywhere keeps its objects.
const eksaNamespace = "eksa-system"

// eksaLease is the seconds for which EKS Anywhere leases an address, or nil without --eksa.
func (m *machine) eksaLease() *document.Node {
	if !m.eksa {
		return nil
	}
	return m.row.WithInt(4294967294)
}

// fillEKSA adds the rest of what EKS Anywhere gives each machine, less allowPXE.
func (m *machine) fillEKSA(d *inventory.Draft) {
	d.Attributes.Put(m.row.WithText("x86_64"), "arch")
	d.Attributes.Put(m.row.WithText("uefi"), "firmware")
	d.Attributes.Put(m.row.WithText("onprem"), "location", "site")

	passed := d.PassThrough
	passed.Put(m.row.WithText("c2.medium.x86"), "hardware", "metadata", "facility", "plan_slug")
	passed.Put(m.row.WithBool(true), "hardware", "metadata", "instance", "allow_pxe")
	passed.Put(m.row.WithBool(true), "hardware", "metadata", "instance", "always_pxe")
	passed.Put(&document.Node{At: m.row.At}, "hardware", "metadata", "instance", "operating_system")
	passed.Put(m.row.WithBool(true), "interfaces", portName, "netboot", "allowWorkflow")
	if _, err := netip.ParseAddr(m.address.Text()); err == nil {
		passed.Put(m.row.WithBool(true), "interfaces", portName, "ips", "public")
	}

	bmc := d.Attributes.Get("bmc")
	if bmc == nil {
		return
	}
	bmc.Put(m.row.WithBool(true), "insecureTLS")
	bmc.Put(&document.Node{At: m.row.At, Kind: document.List, Children: []*document.Node{m.row.WithText("gofish")}}, "providers")
	if port := bmc.Get("port"); port != nil {
		port.At = m.row.At
	} else {
		passed.Put(m.row.WithInt(0), "machine", "connection", "port")
	}
}
