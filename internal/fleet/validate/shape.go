// Package validate checks values against the generated JSON Schema: the same field
// rules that Timoni and `cue vet` get from the generated CUE. Unlike CUE, the
// validator reports every mistake, also where one field has hidden another.
package validate

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"wrought.dev/wrought"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
)

const (
	schemaURL = "urn:wrought:values"
	// chunkSize is how many machines one goroutine checks at a time.
	chunkSize = 256
)

// checker holds the compiled schema, whose compiler also finds its parts.
type checker struct {
	root     *jsonschema.Schema
	mutex    sync.Mutex
	compiler *jsonschema.Compiler
}

var loadChecker = sync.OnceValues(func() (*checker, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(wrought.ValuesSchema))
	if err != nil {
		return nil, err
	}
	c := &checker{compiler: jsonschema.NewCompiler()}
	if err := c.compiler.AddResource(schemaURL, document); err != nil {
		return nil, err
	}
	c.root, err = c.compiler.Compile(schemaURL)
	return c, err
})

// Prepare compiles the schema now, which Mend would otherwise do.
func Prepare() {
	_, _ = loadChecker() // Mend reports any error
}

// Mend reports each field of the fleet that breaks a rule, and removes it, so
// that what is left can go on to the checks across fields.
func Mend(ctx context.Context, fleet values.Tree) ([]values.Fault, error) {
	c, err := loadChecker()
	if err != nil {
		return nil, err
	}

	machines := values.Get[values.Tree](fleet, values.Machines)
	if machines != nil {
		delete(fleet, values.Machines)
	}
	parts := []values.Tree{fleet}
	for names := range slices.Chunk(slices.Collect(maps.Keys(machines)), chunkSize) {
		chunk := make(values.Tree, len(names))
		for _, name := range names {
			chunk[name] = machines[name]
		}
		parts = append(parts, values.Tree{values.Machines: chunk})
	}

	faults := make([][]values.Fault, len(parts))
	err = parallel.Each(ctx, len(parts), func(i int) (err error) {
		faults[i], err = c.mend(parts[i])
		faults[i] = append(faults[i], byteOrderMarks(parts[i], nil)...)
		return err
	})

	if machines != nil {
		clear(machines)
		for _, part := range parts[1:] {
			maps.Copy(machines, values.Get[values.Tree](part, values.Machines))
		}
		fleet[values.Machines] = machines
	}
	return slices.Concat(faults...), err
}

// mend repeats, since removing a required field breaks the struct around it.
// Only the first round's faults are the user's.
func (c *checker) mend(fleet values.Tree) ([]values.Fault, error) {
	var first []values.Fault
	for {
		var invalid *jsonschema.ValidationError
		if err := c.root.Validate(values.Tree{"values": fleet}); !errors.As(err, &invalid) {
			return first, err
		}
		broken, err := c.explain(invalid, nil, fleet)
		if err != nil {
			return nil, err
		}
		removed := false
		for _, b := range broken {
			removed = remove(fleet, b.remove) || removed
		}
		if !removed {
			return nil, invalid
		}
		if first == nil {
			for _, b := range broken {
				first = append(first, b.Fault)
			}
		}
	}
}

// remove deletes the field at path, or the whole list that it is in.
func remove(tree values.Tree, path []string) bool {
	if len(path) == 0 {
		return false
	}
	if child, ok := tree[path[0]].(values.Tree); ok && len(path) > 1 {
		return remove(child, path[1:])
	}
	_, there := tree[path[0]]
	delete(tree, path[0])
	return there
}

// rule returns the part of the schema at a URL that an error names.
func (c *checker) rule(url string) (*jsonschema.Schema, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.compiler.Compile(strings.TrimSuffix(url, "#"))
}
