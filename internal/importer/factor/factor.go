// Package factor moves what machines share into models, pools and networks.
// The result depends on the machines alone, not on their order in the source.
package factor

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/inventory"
)

// Origin is a machine's own version of a part, with its places in the source.
type Origin struct {
	Machine string
	Node    *document.Node
}

// Fleet is the factored values.
type Fleet struct {
	Values *document.Node
	// Origins are what each part was made from, and each machine too.
	Origins map[values.Part][]Origin

	sections map[string]*document.Node
	// contents are the fingerprints of the shared parts.
	contents map[values.Part]string
}

// Machines factors machines that are in the order of their names.
func Machines(machines []*inventory.Machine) *Fleet {
	f := &Fleet{Values: &document.Node{}, Origins: map[values.Part][]Origin{}, sections: map[string]*document.Node{}, contents: map[values.Part]string{}}
	order := []string{values.Models, values.Networks, values.Pools, values.Machines}
	for _, section := range order {
		f.sections[section] = &document.Node{}
	}
	f.networks(machines)

	rests := make([]*document.Node, len(machines))
	for i, m := range machines {
		rests[i] = m.Node
		f.Origins[values.Part{Section: values.Machines, Name: m.Key}] = []Origin{{m.Key, m.Node}}
	}
	f.share(pools, machines, rests)
	f.share(models, machines, rests)
	f.sections[values.Machines].Children = rests

	for _, name := range order {
		section := f.sections[name]
		slices.SortFunc(section.Children, func(a, b *document.Node) int { return cmp.Compare(a.Key, b.Key) })
		for _, part := range section.Children {
			arrange(part)
		}
		f.Values.Put(section.Filled(), name)
	}
	return f
}

const (
	// hashBytes of a hash need only tell apart the parts whose names start alike.
	hashBytes   = 3
	longestStem = 50
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// slug makes a name of any words.
func slug(words ...string) string {
	name := notInName.ReplaceAllString(strings.ToLower(strings.Join(words, "-")), "-")
	return strings.Trim(name[:min(len(name), longestStem)], "-")
}

// add adds a part, unless it is there. A made-up name ends in a hash of the
// content, so that two imports never give one name to different things. So does
// a given name that other content has taken.
func (f *Fleet) add(section, name string, given bool, node *document.Node) values.Part {
	node = &document.Node{Children: node.All()}
	part, content := values.Part{Section: section, Name: name}, node.Fingerprint()
	sum := sha256.Sum256([]byte(content))
	for length := hashBytes; !given || f.contents[part] != "" && f.contents[part] != content; length++ {
		part.Name, given = name[:min(len(name), longestStem)]+"-"+hex.EncodeToString(sum[:length]), true
	}
	if f.contents[part] == "" {
		node.Key, f.contents[part] = part.Name, content
		f.sections[section].Children = append(f.sections[section].Children, node)
	}
	return part
}

// networks makes one network of each that the addresses lie in, and names it on them.
func (f *Fleet) networks(machines []*inventory.Machine) {
	known := map[string]values.Part{}
	for _, m := range machines {
		for _, address := range m.Addresses {
			id := address.NetworkName + " " + address.Network.Fingerprint()
			part, ok := known[id]
			if !ok {
				part = f.add(values.Networks, cmp.Or(address.NetworkName, networkName(address.Network)), address.NetworkName != "", address.Network)
				known[id] = part
			}
			address.Key = part.Name
			f.Origins[part] = append(f.Origins[part], Origin{m.Key, address.Network})
		}
	}
}

func networkName(network *document.Node) string {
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

func arrange(node *document.Node) {
	if node.IsMap() {
		slices.SortFunc(node.Children, func(a, b *document.Node) int { return cmp.Or(rank(a.Key)-rank(b.Key), cmp.Compare(a.Key, b.Key)) })
	}
	for _, child := range node.Children {
		arrange(child)
	}
}
