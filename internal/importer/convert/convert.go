// Package convert turns Tinkerbell's objects into machines' values. It takes
// each field that has a home out of the object, and passes the rest through, so
// that nothing is lost by being forgotten.
package convert

import (
	"cmp"
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
)

// Machine is one machine's values, with nothing factored out yet.
type Machine struct {
	// Node is keyed by the machine's name.
	*tree.Node
	Addresses []Address
	// Model, Pool and PartOf are the names that its labels give, if any.
	Model, Pool, PartOf string
}

// Address is an address among a machine's values, and the network around it.
type Address struct {
	*tree.Node
	// NetworkName is set if the source gives it.
	NetworkName string
	// Network has no cidr if a finding already says why.
	Network *tree.Node
}

// Fleet is an inventory, converted.
type Fleet struct {
	// Machines are in the order of their names.
	Machines  []*Machine
	Namespace string
	// Secrets are the Secrets that the BMCs use.
	Secrets []source.Object
}

// converter converts one Hardware.
type converter struct {
	*Machine
	*source.Report
	spec *tree.Node
	// attributes, instance and passed become parts of the machine.
	attributes, instance, passed *tree.Node
	// carried is the spec that Wrought rendered the object from, if it did.
	carried *tree.Node
}

func (c *converter) fault(node *tree.Node, field, format string, args ...any) {
	c.Fault(node.At, c.Key, field, format, args...)
}

// explain adds a finding that stands for what the fleet's checks will say of a node.
func (c *converter) explain(node *tree.Node, field, format string, args ...any) {
	c.fault(node, field, format, args...)
	node.Explained = true
}

// Inventory converts all Hardware, and adds to the inventory's report.
func Inventory(inv *source.Inventory) *Fleet {
	fleet := &Fleet{Namespace: namespace(inv)}
	bmcs := newBMCs(inv)
	slices.SortStableFunc(inv.Hardware, func(a, b source.Object) int { return cmp.Compare(a.Name(), b.Name()) })

	var first source.Object
	for i, hardware := range inv.Hardware {
		at := cmp.Or(hardware.Get("metadata", "name"), hardware.Node).At
		c := &converter{
			Machine: &Machine{Node: &tree.Node{Key: hardware.Name(), At: at}}, Report: &inv.Report,
			spec:       cmp.Or(hardware.Get("spec"), &tree.Node{At: at}),
			attributes: &tree.Node{At: at}, instance: &tree.Node{At: at}, passed: &tree.Node{At: at},
		}
		switch {
		case c.Key == "":
			c.fault(c.Node, "metadata.name", "is missing")
			c.Key = fmt.Sprintf("unnamed-%d", i)
		case i > 0 && c.Key == first.Name():
			c.fault(c.Node, "metadata.name", "the name is given twice")
			inv.Findings[len(inv.Findings)-1].Other = &finding.Place{Position: first.Get("metadata", "name").At, Machine: c.Key}
			c.Key = fmt.Sprintf("%s-repeat-%d", c.Key, i)
		default:
			first = hardware
		}
		c.convert(hardware, bmcs)
		fleet.Machines = append(fleet.Machines, c.Machine)
	}
	fleet.Secrets = bmcs.finish(&inv.Report)
	return fleet
}

// namespace returns the Hardware's one namespace.
func namespace(inv *source.Inventory) (name string) {
	for _, hardware := range inv.Hardware {
		if name = cmp.Or(name, hardware.Namespace()); cmp.Or(hardware.Namespace(), name) != name {
			inv.Fault(hardware.Get("metadata", "namespace").At, hardware.Name(), "metadata.namespace",
				"is %s, and other machines are in %s; a fleet has one namespace, so import each with -n", hardware.Namespace(), name)
		}
	}
	return name
}

func (c *converter) convert(hardware source.Object, bmcs *bmcs) {
	c.metadata(hardware)
	c.facts()
	ports := c.ports()
	c.hostname(hardware.Name(), ports)
	c.ids(ports)
	c.installation()
	c.boot(ports)
	c.links(ports)
	c.disks()
	c.bmc(hardware, bmcs)
	c.attributes.Underlay(hardware.Facts)
	c.restoreCarried()

	for _, p := range ports {
		c.passed.Put(p.rest(), "interfaces", p.name)
	}
	for _, path := range [][]string{{"metadata", "instance"}, {"metadata"}} {
		if c.spec.Get(path...).Filled() == nil {
			c.spec.Take(path...)
		}
	}
	c.passed.Put(c.spec.Rest().Filled(), "hardware")
	c.instance.Put(c.passed.Filled(), "tinkerbell")
	c.Put(c.attributes.Filled(), "attributes")
	c.Put(c.instance.Filled(), "instance")
}

// installation converts what the OS is given.
func (c *converter) installation() {
	for _, key := range [][2]string{{"distro", "distro"}, {"version", "version"}, {"image_tag", "imageTag"}, {"slug", "slug"}} {
		c.instance.Put(takeIfFits(c.spec, isText, "metadata", "instance", "operating_system", key[0]), "os", key[1])
	}
	c.instance.Put(c.spec.Take("metadata", "instance", "tags"), "tags")
	c.instance.Put(c.spec.Take("userData"), "userData")
	c.instance.Put(c.spec.Take("vendorData"), "vendorData")
}

func (c *converter) facts() {
	c.attributes.Put(takeIfFits(c.spec, isText, "metadata", "manufacturer", "slug"), "vendor")
	if c.carried == nil || c.spec.Get("metadata", "facility", "facility_code").Text() == c.carried.Get("attributes", "location", "site").Text() {
		c.attributes.Put(takeIfFits(c.spec, IsName, "metadata", "facility", "facility_code"), "location", "site")
	}
}

func (c *converter) disks() {
	disks := c.spec.Take("disks").All()
	devices := make([]string, len(disks))
	for i, disk := range disks {
		devices[i] = disk.Get("device").Text()
	}
	names := c.carriedNames("disks", "device", devices)
	if names == nil && len(disks) > 0 {
		names = append([]string{"os"}, numbered("data", 1, len(disks)-1)...)
	}
	for i, disk := range disks {
		c.attributes.Put(disk, "disks", names[i])
	}
	if len(disks) > 1 || len(disks) == 1 && len(c.carried.Get("attributes", "disks").All()) > 1 {
		c.instance.Put(disks[0].With(names[0]), "installDisk")
	}
}
