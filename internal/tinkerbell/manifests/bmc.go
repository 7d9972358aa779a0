package manifests

import (
	"cmp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// bmc converts the Machine that the Hardware names.
func (c *converter) bmc(namespace string) {
	reference := c.spec.Get("bmcRef")
	if reference == nil {
		return
	}
	name := reference.Get("name").Text()
	if name == "" {
		c.Reportf(c.spec.Take("bmcRef"), finding.Path{"spec", "bmcRef", "name"}, finding.MissingField, "is missing")
		return
	}
	reference.TakeText("bmc.tinkerbell.org", "apiGroup")
	reference.TakeText("Machine", "kind")
	machine, found := c.BMCs.Take(namespace, name)
	if !found {
		c.Note("kept a bmcRef whose Rufio Machine is not in the source; Wrought will not manage that Machine")
		return
	}
	reference.TakeText(inventory.BMCName(c.Key), "name")

	connection := cmp.Or(machine.Get("spec", "connection"), &document.Node{At: machine.At})
	namespace = cmp.Or(machine.Namespace(), namespace)
	useSecret := func(reference *document.Node) {
		c.UseSecret(cmp.Or(reference.Get("namespace").Text(), namespace), reference.Get("name").Text())
	}
	useSecret(connection.Get("authSecretRef"))
	for _, keys := range connection.Get("providerOptions", "rpc", "hmac", "secrets").All() {
		for _, key := range keys.All() {
			useSecret(key)
		}
	}

	bmc := &document.Node{At: connection.At}
	shared := c.BMCHosts[inventory.BareHost(connection.Get("host").Text())] > 1
	providers(connection.Get("providerOptions"), bmc, shared)
	c.address(connection, bmc)
	c.ignoredPort(connection, bmc, shared)
	connection.TakeText(namespace, "authSecretRef", "namespace")
	c.SetSecretName(bmc, connection.Take("authSecretRef", "name"))
	if insecure := connection.Take("insecureTLS"); insecure.Bool() || c.carried.Get("attributes", "bmc", "insecureTLS") != nil {
		bmc.Put(insecure, "insecureTLS")
	}
	connection.TakeInt(cmp.Or(bmc.Get("port").Int(), 623), "port")
	c.Attributes.Put(bmc, "bmc")

	// What the Machine shares with its Hardware was noted there.
	inventory.LeaveOutMarks(machine.Get("metadata"), func(string) {})
	c.PassThrough.Put(differing(machine.Get("metadata", "labels"), c.Get("labels")), "machine", "labels")
	c.PassThrough.Put(differing(machine.Get("metadata", "annotations"), c.Get("annotations")), "machine", "annotations")
	c.PassThrough.Put(connection.Rest().Filled(), "machine", "connection")
}

// providers converts the drivers' settings. bmc.port sets every driver's port,
// so it is used where they agree, or where only a port tells BMCs apart.
func providers(options, bmc *document.Node, sharedAddress bool) {
	order := options.Get("preferredOrder")
	if order != nil && !slices.ContainsFunc(order.All(), func(name *document.Node) bool { return name.Text() != strings.ToLower(name.Text()) }) {
		bmc.Put(options.Take("preferredOrder"), "providers")
	}
	bmc.Put(options.Take("redfish", "systemName"), "systemName")
	if suite := inventory.WholeNumber(options.Get("ipmitool", "cipherSuite")); suite.Int() >= 1 && suite.Int() <= 19 {
		options.Take("ipmitool", "cipherSuite")
		bmc.Put(suite, "cipherSuite")
	}

	ipmi, redfish := options.Get("ipmitool", "port").Int(), options.Get("redfish", "port").Int()
	port := cmp.Or(ipmi, redfish, options.Get("intelAMT", "port").Int())
	if port == 0 || !sharedAddress && (ipmi != port || redfish != port) {
		return
	}
	bmc.Put(options.WithInt(port), "port")
	options.TakeInt(port, "ipmitool", "port")
	options.TakeInt(port, "redfish", "port")
	if slices.ContainsFunc(bmc.Get("providers").All(), func(name *document.Node) bool { return name.Text() == "intelamt" }) {
		options.TakeInt(port, "intelAMT", "port")
	}
}
