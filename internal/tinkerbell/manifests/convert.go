package manifests

import (
	"cmp"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
)

// hardware is a Hardware that has been conformed.
type hardware struct {
	inventory.Object
	userDataOwners []owner
}

// converter converts one Hardware.
type converter struct {
	*inventory.Draft
	spec *document.Node
	// carried is the spec that Wrought rendered the object from, if it did.
	carried *document.Node
}

func (h hardware) convert(draft *inventory.Draft) {
	c := &converter{Draft: draft, spec: cmp.Or(h.Get("spec"), &document.Node{At: draft.At})}
	c.metadata(h)
	c.facts()
	ports := c.ports()
	c.hostname(h.Name(), ports)
	c.ids(ports)
	c.installation()
	c.boot(ports)
	c.links(ports)
	c.disks()
	c.bmc(h.Namespace())
	c.restoreCarried()

	for _, p := range ports {
		c.PassThrough.Put(p.rest(), "interfaces", p.name)
	}
	for _, path := range [][]string{{"metadata", "instance"}, {"metadata"}} {
		if c.spec.Get(path...).Filled() == nil {
			c.spec.Take(path...)
		}
	}
	c.PassThrough.Put(c.spec.Rest().Filled(), "hardware")
}

// installation converts what the OS is given.
func (c *converter) installation() {
	for _, key := range [][2]string{{"distro", "distro"}, {"version", "version"}, {"image_tag", "imageTag"}, {"slug", "slug"}} {
		c.Instance.Put(takeIfFits(c.spec, isText, "metadata", "instance", "operating_system", key[0]), "os", key[1])
	}
	c.Instance.Put(c.spec.Take("metadata", "instance", "tags"), "tags")
	c.Instance.Put(c.spec.Take("userData"), "userData")
	c.Instance.Put(c.spec.Take("vendorData"), "vendorData")
}

func (c *converter) facts() {
	c.Attributes.Put(takeIfFits(c.spec, isText, "metadata", "manufacturer", "slug"), "vendor")
	if c.carried == nil || c.spec.Get("metadata", "facility", "facility_code").Text() == c.carried.Get("attributes", "location", "site").Text() {
		c.Attributes.Put(takeIfFits(c.spec, inventory.IsName, "metadata", "facility", "facility_code"), "location", "site")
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
		c.Attributes.Put(disk, "disks", names[i])
	}
	if len(disks) > 1 || len(disks) == 1 && len(c.carried.Get("attributes", "disks").All()) > 1 {
		c.Instance.Put(disks[0].WithText(names[0]), "installDisk")
	}
}
