package manifests

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// address converts a Machine's host.
func (c *converter) address(connection, bmc *document.Node) {
	host := connection.Take("host")
	if host == nil {
		return
	}
	c.SetBMCAddress(bmc, host)
	if bmc.Get("systemName") == nil {
		return
	}
	// With a systemName, the mapping adds a scheme and the one driver that knows it.
	scheme, rest := inventory.CutScheme(host.Text())
	was := c.carried.Get("attributes", "bmc")
	if scheme == "https://" && strings.Trim(rest, "[]") == was.Get("address").Text() {
		host.Raw = was.Get("address").Text()
	} else if options := connection.Get("providerOptions"); scheme == "" && options.Get("rpc") == nil && options.Get("homeassistant") == nil {
		c.Note("a BMC with a systemName will get https:// before its host, since IPMI could reach another system there")
	}
	if drivers := bmc.Get("providers").All(); was != nil && was.Get("providers") == nil && len(drivers) == 1 && drivers[0].Text() == "gofish" {
		bmc.Take("providers")
	}
}

// ignoredPort tells of a connection.port that someone may take to be in use.
func (c *converter) ignoredPort(connection, bmc *document.Node, sharedAddress bool) {
	port := connection.Get("port")
	hasOwnPort := func(driver *document.Node) bool { return driver.Get("port") != nil }
	if inventory.IsUsualPort(port.Int()) || bmc.Get("port") != nil || slices.ContainsFunc(connection.Get("providerOptions").All(), hasOwnPort) {
		return
	}
	if !sharedAddress || bmc.Get("systemName") != nil || bmc.Get("address") == nil {
		c.Note("passed through a connection.port, which Rufio ignores; if the BMC listens there, set bmc.port")
		return
	}
	c.Reportf(port, finding.Path{"spec", "connection", "port"}, finding.Conflict,
		"is ignored by Rufio, so this BMC and another on its host are the same to it; set attributes.bmc.port to %d, which gives each driver the port", port.Int())
	c.Explained[bmc.Get("address")] = true
}
