package convert

import (
	"cmp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
)

// index finds objects by name. One without a namespace is in any.
type index map[string][]source.Object

func newIndex(objects []source.Object) index {
	byName := make(index, len(objects))
	for _, object := range slices.Backward(objects) {
		byName[object.Name()] = append(byName[object.Name()], object)
	}
	return byName
}

// take returns an object once, and of several with one name the first.
func (x index) take(namespace, name string) (source.Object, bool) {
	for i, object := range slices.Backward(x[name]) {
		if namespace == "" || cmp.Or(object.Namespace(), namespace) == namespace {
			x[name] = slices.Delete(x[name], i, i+1)
			return object, true
		}
	}
	return source.Object{}, false
}

// bmcs are the Rufio Machines and Secrets that no Hardware has named yet.
type bmcs struct {
	machines, secrets index
	// hosts counts the Machines at each address.
	hosts map[string]int
	used  []source.Object
}

func newBMCs(inv *source.Inventory) *bmcs {
	b := &bmcs{machines: newIndex(inv.Machines), secrets: newIndex(inv.Secrets), hosts: map[string]int{}}
	for _, machine := range inv.Machines {
		b.hosts[bareHost(machine.Get("spec", "connection", "host").Text())]++
	}
	return b
}

func (b *bmcs) useSecret(reference *tree.Node, namespace string) {
	if secret, ok := b.secrets.take(cmp.Or(reference.Get("namespace").Text(), namespace), reference.Get("name").Text()); ok {
		leaveOutTracking(secret, func(string) {})
		b.used = append(b.used, secret)
	}
}

// finish returns the Secrets that were named, and notes what was not.
func (b *bmcs) finish(report *source.Report) []source.Object {
	for note, left := range map[string]index{
		"skipped a Rufio Machine that no Hardware names": b.machines,
		"skipped a Secret that no BMC uses":              b.secrets,
	} {
		for _, objects := range left {
			for range objects {
				report.Note(note)
			}
		}
	}
	return b.used
}

// bmc converts the Machine that the Hardware names.
func (c *converter) bmc(hardware source.Object, b *bmcs) {
	reference := c.spec.Get("bmcRef")
	if reference == nil {
		return
	}
	name := reference.Get("name").Text()
	if name == "" {
		c.fault(c.spec.Take("bmcRef"), "spec.bmcRef.name", "is missing")
		return
	}
	reference.TakeIf("bmc.tinkerbell.org", "apiGroup")
	reference.TakeIf("Machine", "kind")
	machine, found := b.machines.take(hardware.Namespace(), name)
	if !found {
		c.Note("kept a bmcRef whose Rufio Machine is not in the source; Wrought will not manage that Machine")
		return
	}
	reference.TakeIf("bmc-"+c.Key, "name")

	connection := cmp.Or(machine.Get("spec", "connection"), &tree.Node{At: machine.At})
	namespace := cmp.Or(machine.Namespace(), hardware.Namespace())
	b.useSecret(connection.Get("authSecretRef"), namespace)
	for _, keys := range connection.Get("providerOptions", "rpc", "hmac", "secrets").All() {
		for _, key := range keys.All() {
			b.useSecret(key, namespace)
		}
	}

	bmc := &tree.Node{At: connection.At}
	shared := b.hosts[bareHost(connection.Get("host").Text())] > 1
	providers(connection.Get("providerOptions"), bmc, shared)
	c.address(connection, bmc)
	c.ignoredPort(connection, bmc, shared)
	connection.TakeIf(namespace, "authSecretRef", "namespace")
	if secret := connection.Take("authSecretRef", "name"); secret.Text() != "" && secret.Text() != "bmc-"+c.Key+"-auth" {
		bmc.Put(secret, "secretName")
	}
	if insecure := connection.Take("insecureTLS"); insecure.Bool() || c.carried.Get("attributes", "bmc", "insecureTLS") != nil {
		bmc.Put(insecure, "insecureTLS")
	}
	connection.TakeIf(cmp.Or(bmc.Get("port").Int(), 623), "port")
	c.attributes.Put(bmc, "bmc")

	// What the Machine shares with its Hardware was noted there.
	leaveOutState(machine, func(string) {})
	c.passed.Put(differing(machine.Get("metadata", "labels"), c.Get("labels")), "machine", "labels")
	c.passed.Put(differing(machine.Get("metadata", "annotations"), c.Get("annotations")), "machine", "annotations")
	c.passed.Put(connection.Rest().Filled(), "machine", "connection")
}

// providers converts the drivers' settings. bmc.port sets every driver's port,
// so it is used where they agree, or where only a port tells BMCs apart.
func providers(options, bmc *tree.Node, sharedAddress bool) {
	order := options.Get("preferredOrder")
	if order != nil && !slices.ContainsFunc(order.All(), func(name *tree.Node) bool { return name.Text() != strings.ToLower(name.Text()) }) {
		bmc.Put(options.Take("preferredOrder"), "providers")
	}
	bmc.Put(options.Take("redfish", "systemName"), "systemName")
	if suite := wholeNumber(options.Get("ipmitool", "cipherSuite")); suite.Int() >= 1 && suite.Int() <= 19 {
		options.Take("ipmitool", "cipherSuite")
		bmc.Put(suite, "cipherSuite")
	}

	ipmi, redfish := options.Get("ipmitool", "port").Int(), options.Get("redfish", "port").Int()
	port := cmp.Or(ipmi, redfish, options.Get("intelAMT", "port").Int())
	if port == 0 || !sharedAddress && (ipmi != port || redfish != port) {
		return
	}
	bmc.Put(options.With(port), "port")
	options.TakeIf(port, "ipmitool", "port")
	options.TakeIf(port, "redfish", "port")
	if slices.ContainsFunc(bmc.Get("providers").All(), func(name *tree.Node) bool { return name.Text() == "intelamt" }) {
		options.TakeIf(port, "intelAMT", "port")
	}
}
