package manifests

import (
	"cmp"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// hostname converts the name that the OS and DHCP give the machine.
func (c *converter) hostname(name string, ports []*port) {
	var offered *document.Node
	if len(ports) > 0 {
		offered = ports[0].Get("dhcp", "hostname")
	}
	hostname := cmp.Or(c.spec.Take("metadata", "instance", "hostname"), offered, c.WithText(name))
	for _, p := range ports {
		p.TakeEqual(hostname, "dhcp", "hostname")
	}
	c.SetHostname(hostname)
}

// ids converts the ids, and keeps the name under which the installer asks for
// work: the agentID, or without one the MAC of whichever port booted.
func (c *converter) ids(ports []*port) {
	var mac *document.Node
	if len(ports) > 0 {
		mac = ports[0].mac.WithText(inventory.CanonicalMAC(ports[0].mac.Text()))
	}
	agent := c.spec.Take("agentID")
	id := cmp.Or(c.spec.Take("metadata", "instance", "id"), agent, mac)
	rendered := canonicalID(id.Text())
	if rendered != mac.Text() {
		c.Instance.Put(id, "id")
	}
	switch {
	case id == nil:
	case agent == nil && (len(ports) > 1 || rendered != mac.Text() || c.carried != nil):
		c.PassThrough.Put(id.WithBool(true), "askByMAC")
	case agent == nil || agent.Text() == rendered:
	case canonicalID(agent.Text()) == rendered:
		c.Reportf(agent, finding.Path{"spec", "agentID"}, finding.InvalidValue,
			"would become %s, as Wrought spells a MAC, and the installer asks for work under it; spell it so here and in the machine's Workflows", rendered)
	default:
		// The fleet's checks say why the two cannot differ.
		c.spec.Put(agent, "agentID")
	}
}

// canonicalID is an id as it is rendered. Bare digits are not taken for a MAC.
func canonicalID(id string) string {
	if mac := inventory.CanonicalMAC(id); len(mac) == len("02:00:00:00:00:01") && strings.ContainsAny(id, ":-.") {
		return mac
	}
	return id
}
