// Package values reads a fleet's values from CUE, YAML and JSON files, and merges
// them as Timoni does. Validating the result gives a Fleet, which has the types
// of package schemas. Findings leads each mistake back to its file and line.
package values

// Tree is values as they are written, without types: see document.Node.Data. The
// JSON Schema and the CUE module take them so.
type Tree = map[string]any

// The sections of the values, each a map by name.
const (
	Machines = "machines"
	Models   = "models"
	Pools    = "pools"
	Networks = "networks"
)

// Sections are the keys of the values that hold named parts.
var Sections = []string{Machines, Models, Pools, Networks}

// Get returns the value at path, or T's zero if there is no T there.
func Get[T any](tree Tree, path ...string) T {
	var value any = tree
	for _, key := range path {
		parent, _ := value.(Tree)
		value = parent[key]
	}
	found, _ := value.(T)
	return found
}
