package convert

import (
	"net"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
)

// bareHost is a BMC's address without its scheme and brackets.
func bareHost(address string) string {
	_, host := source.CutScheme(address)
	return strings.ToLower(strings.Trim(host, "[]"))
}

// address converts a Machine's host.
func (c *converter) address(connection, bmc *tree.Node) {
	host := connection.Take("host")
	if host == nil {
		return
	}
	bmc.Put(host, "address")
	scheme, rest := source.CutScheme(host.Text())
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		c.fault(host, "spec.connection.host", "holds a user name or password, which is left out; put it in the BMC's Secret")
		rest = rest[at+1:]
		host.Value = scheme + rest
	}
	if _, _, err := net.SplitHostPort(rest); (err == nil || strings.Contains(rest, "/")) && !strings.Contains(rest, "://") {
		c.explain(host, "attributes.bmc.address", "has a port or a path, with which no driver of Rufio can connect; remove it, and give a port as bmc.port")
	}

	if bmc.Get("systemName") == nil {
		return
	}
	// With a systemName, the mapping adds a scheme and the one driver that knows it.
	was := c.carried.Get("attributes", "bmc")
	if scheme == "https://" && strings.Trim(rest, "[]") == was.Get("address").Text() {
		host.Value = was.Get("address").Text()
	} else if options := connection.Get("providerOptions"); scheme == "" && options.Get("rpc") == nil && options.Get("homeassistant") == nil {
		c.Note("a BMC with a systemName will get https:// before its host, since IPMI could reach another system there")
	}
	if drivers := bmc.Get("providers").All(); was != nil && was.Get("providers") == nil && len(drivers) == 1 && drivers[0].Text() == "gofish" {
		bmc.Take("providers")
	}
}

// ignoredPort tells of a connection.port that someone may take to be in use.
func (c *converter) ignoredPort(connection, bmc *tree.Node, sharedAddress bool) {
	port := connection.Get("port")
	hasOwnPort := func(driver *tree.Node) bool { return driver.Get("port") != nil }
	if source.IsUsualPort(port.Int()) || bmc.Get("port") != nil || slices.ContainsFunc(connection.Get("providerOptions").All(), hasOwnPort) {
		return
	}
	if !sharedAddress || bmc.Get("systemName") != nil || bmc.Get("address") == nil {
		c.Note("passed through a connection.port, which Rufio ignores; if the BMC listens there, set bmc.port")
		return
	}
	c.fault(port, "spec.connection.port", "is ignored by Rufio, so this BMC and another on its host are the same to it; set attributes.bmc.port to %d, which gives each driver the port", port.Int())
	bmc.Get("address").Explained = true
}
