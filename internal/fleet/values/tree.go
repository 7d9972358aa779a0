// Package values reads fleet values from CUE, YAML and JSON files, merges them
// as Timoni does, and finds the line at which a field is written.
//
// The result is untyped, because nothing has checked it yet and its next
// readers are a JSON Schema and CUE.
package values

// Tree is a struct of values. Its leaves are strings, bools, int64s, Numerals
// and nil, and its lists are []any.
type Tree = map[string]any

// Numeral is a number that is not a plain whole one, as it was typed: 0123 or
// 24.10. No field takes one, and reading it would change it.
type Numeral string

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

// Fault is a mistake at a path of the values, before its line is known.
type Fault struct {
	// Path leads from the values to the field. An element may hold several
	// keys joined by dots, except a section's and a name's.
	Path    []string
	Message string
	// AtKey says that the key is wrong, not its value.
	AtKey bool
	// Other is the path of the other party of a clash.
	Other []string

	// in and otherIn are set where the fault is about one file's version of the field.
	in, otherIn *file
}
