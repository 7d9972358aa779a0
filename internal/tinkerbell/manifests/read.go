// Package manifests is the import's source for Tinkerbell's Hardware and Rufio's
// Machines, from files or from a cluster.
//
// It first checks that each field is known and of the right kind. It then takes
// each field that has a home in the values out of the object, and passes the rest
// through, so that nothing is lost by being forgotten.
package manifests

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// Read adds the objects of a YAML or JSON file to the inventory.
func Read(inv *inventory.Inventory, file string, text []byte) {
	// YAML's parser takes neither values side by side nor all of JSON's escapes.
	if roots, broken := document.JSONStream(file, text); broken == nil {
		add(inv, roots, nil)
		return
	}
	chunks := document.SplitYAML(file, text)
	var parts []*inventory.Inventory
	var group sync.WaitGroup
	for some := range slices.Chunk(chunks, len(chunks)/runtime.GOMAXPROCS(0)+1) {
		part := inventory.New()
		parts = append(parts, part)
		group.Go(func() {
			for _, chunk := range some {
				roots, broken := chunk.Read()
				add(part, roots, broken)
			}
		})
	}
	group.Wait()
	for _, part := range parts {
		inv.Merge(part)
	}
}

// ReadJSON is Read for a file that must be JSON.
func ReadJSON(inv *inventory.Inventory, file string, text []byte) {
	roots, broken := document.JSONStream(file, text)
	add(inv, roots, broken)
}

func add(inv *inventory.Inventory, roots []*document.Node, broken finding.List) {
	inv.Report(broken...)
	for _, root := range roots {
		addAll(inv, root, "", "", 0)
	}
}

// addAll adds an object, or a list or an array of them. The items of a typed list
// need no apiVersion and kind of their own.
func addAll(inv *inventory.Inventory, node *document.Node, apiVersion, kind string, depth int) {
	apiVersion, kind = cmp.Or(node.Get("apiVersion").Typed(), apiVersion), cmp.Or(node.Get("kind").Typed(), kind)
	switch items := node.Get("items"); {
	case depth > document.MaxDepth:
		inv.Report(document.StreamTooLarge(node.At))
	case node.Kind == document.Null:
	case node.Kind == document.List:
		for _, item := range node.Children {
			addAll(inv, item, apiVersion, kind, depth+1)
		}
	case items != nil && (kind == "" || strings.HasSuffix(kind, "List")):
		addAll(inv, items, apiVersion, strings.TrimSuffix(kind, "List"), depth+1)
	default:
		addObject(inv, node, apiVersion, kind)
	}
}

func addObject(inv *inventory.Inventory, node *document.Node, apiVersion, kind string) {
	c := &conformer{object: node.Get("metadata", "name").Typed()}
	switch apiVersion + " " + kind {
	case "tinkerbell.org/v1alpha1 Hardware":
		// Conforming drops the managed fields.
		if h := (hardware{inventory.Object{Node: node}, userDataOwners(node)}); c.conform(node, hardwareForm) {
			inv.Entries = append(inv.Entries, inventory.Entry{Name: h.Get("metadata", "name"), Namespace: h.Get("metadata", "namespace"), At: h.At, Fill: h.convert})
		}
	case "tinkerbell.org/v1alpha1 Machine":
		inv.Note("read a Machine of tinkerbell.org as one of bmc.tinkerbell.org, where Rufio has it")
		fallthrough
	case "bmc.tinkerbell.org/v1alpha1 Machine":
		if c.conform(node, machineForm) {
			inv.BMCs.Add(inventory.Object{Node: node, UnusedNote: "skipped a Rufio Machine that no Hardware names"})
			inv.BMCHosts[inventory.BareHost(node.Get("spec", "connection", "host").Text())]++
		}
	case "v1 Secret":
		if c.conform(node, secretForm) {
			inv.AddSecret(node)
		}
	default:
		switch {
		case apiVersion == "" || kind == "":
			c.report(node.At, finding.InvalidValue, "is not a Kubernetes object, which is a map with an apiVersion and a kind")
		case isLikeHardware(apiVersion, kind):
			c.report(node.At, finding.InvalidValue, "is %s of %s; only Hardware of tinkerbell.org/v1alpha1 can be read", kind, apiVersion)
		default:
			inv.Note("skipped the kind " + kind + " of " + apiVersion)
		}
	}
	inv.Report(c.findings...)
}

// isLikeHardware says whether skipping an object could lose a machine to a typo.
func isLikeHardware(apiVersion, kind string) bool {
	return finding.Suggest(kind, []string{"Hardware"}) != "" && !strings.HasPrefix(apiVersion, "wrought.dev/")
}
