// Package factor moves what machines share into models, pools and networks.
// The result depends on the machines alone, not on their order in the source.
package factor

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/importer/convert"
	"wrought.dev/wrought/internal/importer/tree"
	"wrought.dev/wrought/internal/values"
)

// Part names a model, a pool or a network.
type Part struct{ Section, Name string }

// Origin is a machine's own version of a part, with its places in the source.
type Origin struct {
	Machine string
	Node    *tree.Node
}

// Fleet is the factored values.
type Fleet struct {
	Values *tree.Node
	// Origins are what each part was made from, and each machine too.
	Origins map[Part][]Origin

	sections map[string]*tree.Node
	// suffixes count how often a name was wanted.
	suffixes map[Part]int
}

// Machines factors machines that are in the order of their names.
func Machines(machines []*convert.Machine) *Fleet {
	f := &Fleet{Values: &tree.Node{}, Origins: map[Part][]Origin{}, sections: map[string]*tree.Node{}, suffixes: map[Part]int{}}
	order := []string{values.Models, values.Networks, values.Pools, values.Machines}
	for _, section := range order {
		f.sections[section] = &tree.Node{}
	}
	f.networks(machines)

	rests := make([]*tree.Node, len(machines))
	for i, m := range machines {
		rests[i] = m.Node
		f.Origins[Part{values.Machines, m.Key}] = []Origin{{m.Key, m.Node}}
	}
	f.share(pools, machines, rests)
	f.share(models, machines, rests)
	f.sections[values.Machines].Children = rests

	for _, name := range order {
		section := f.sections[name]
		slices.SortFunc(section.Children, func(a, b *tree.Node) int { return cmp.Compare(a.Key, b.Key) })
		for _, part := range section.Children {
			arrange(part)
		}
		f.Values.Put(section.Filled(), name)
	}
	return f
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// slug makes a name of any words.
func slug(words ...string) string {
	name := notInName.ReplaceAllString(strings.ToLower(strings.Join(words, "-")), "-")
	return strings.Trim(name[:min(len(name), 50)], "-")
}

// add adds a part under the wanted name, or with a number if that is taken.
func (f *Fleet) add(section, wanted string, node *tree.Node) Part {
	part := Part{section, wanted}
	for f.Origins[part] != nil {
		f.suffixes[Part{section, wanted}]++
		part.Name = wanted[:min(len(wanted), 56)] + "-" + strconv.Itoa(f.suffixes[Part{section, wanted}]+1)
	}
	f.Origins[part] = []Origin{}
	f.sections[section].Children = append(f.sections[section].Children, &tree.Node{Key: part.Name, Children: node.All()})
	return part
}

// networks makes one network of each that the addresses lie in, and names it on them.
func (f *Fleet) networks(machines []*convert.Machine) {
	known := map[string]Part{}
	for _, m := range machines {
		for _, address := range m.Addresses {
			id := address.Key + " " + address.Network.Fingerprint()
			part, ok := known[id]
			if !ok {
				part = f.add(values.Networks, cmp.Or(address.Key, networkName(address.Network)), address.Network)
				known[id] = part
			}
			address.Key = part.Name
			f.Origins[part] = append(f.Origins[part], Origin{m.Key, address.Network})
		}
	}
}

func networkName(network *tree.Node) string {
	if vlan := network.Get("vlan").Int(); vlan > 0 {
		return "vlan" + strconv.FormatInt(vlan, 10)
	}
	address, _, _ := strings.Cut(cmp.Or(network.Get("cidr").Text(), "unknown"), "/")
	return slug("net", address)
}

// leading are the keys that come first in a map, in this order. All others
// follow by name, and the pass-through comes last.
var leading = []string{
	"model", "pool", "labels", "annotations", "attributes", "instance", "cidr", "gateway", "address", "mac", "device", "to",
	"arch", "firmware", "vendor", "serial", "hostname", "id", "os", "distro", "version", "location", "bootInterface", "installDisk", "interfaces", "disks",
}

func rank(key string) int {
	if key == "tinkerbell" {
		return len(leading) + 1
	}
	if i := slices.Index(leading, key); i >= 0 {
		return i
	}
	return len(leading)
}

func arrange(node *tree.Node) {
	if !node.IsList {
		slices.SortFunc(node.Children, func(a, b *tree.Node) int { return cmp.Or(rank(a.Key)-rank(b.Key), cmp.Compare(a.Key, b.Key)) })
	}
	for _, child := range node.Children {
		arrange(child)
	}
}
