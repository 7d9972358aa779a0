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
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/parallel"
)

const (
	schemaURL   = "urn:wrought:values"
	machinesKey = "machines"
	// chunkSize is how many machines one goroutine checks at a time.
	chunkSize = 256
)

// tree is values as they are written: see document.Node.Data.
type tree = map[string]any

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

// Prepare compiles the schema now, which Fields would otherwise do.
func Prepare() {
	_, _ = loadChecker() // Fields reports any error
}

// Fields reports each field of the fleet that breaks a rule, and removes it, so
// that what is left can go on to the checks across fields. The findings have
// paths from the values, and no positions.
func Fields(ctx context.Context, fleet tree) (finding.List, error) {
	c, err := loadChecker()
	if err != nil {
		return nil, err
	}

	machines, _ := fleet[machinesKey].(tree)
	if machines != nil {
		delete(fleet, machinesKey)
	}
	parts := []tree{fleet}
	for names := range slices.Chunk(slices.Collect(maps.Keys(machines)), chunkSize) {
		chunk := make(tree, len(names))
		for _, name := range names {
			chunk[name] = machines[name]
		}
		parts = append(parts, tree{machinesKey: chunk})
	}

	findings := make([]finding.List, len(parts))
	err = parallel.Each(ctx, len(parts), func(i int) (err error) {
		findings[i], err = c.prune(parts[i])
		findings[i] = append(findings[i], byteOrderMarks(parts[i], nil)...)
		return err
	})

	if machines != nil {
		clear(machines)
		for _, part := range parts[1:] {
			valid, _ := part[machinesKey].(tree)
			maps.Copy(machines, valid)
		}
		fleet[machinesKey] = machines
	}
	return slices.Concat(findings...), err
}

// prune repeats, since removing a required field breaks the struct around it.
// Only the first round's findings are the user's.
func (c *checker) prune(fleet tree) (finding.List, error) {
	var first finding.List
	for {
		var invalid *jsonschema.ValidationError
		if err := c.root.Validate(tree{"values": fleet}); !errors.As(err, &invalid) {
			return first, err
		}
		violations, err := c.explain(invalid, nil, fleet)
		if err != nil {
			return nil, err
		}
		removed := false
		for _, v := range violations {
			removed = remove(fleet, v.remove) || removed
		}
		if !removed {
			return nil, invalid
		}
		if first == nil {
			for _, v := range violations {
				first = append(first, v.Finding)
			}
		}
	}
}

// remove deletes the field at path, or the whole list that it is in.
func remove(fields tree, path []string) bool {
	if len(path) == 0 {
		return false
	}
	if child, ok := fields[path[0]].(tree); ok && len(path) > 1 {
		return remove(child, path[1:])
	}
	_, there := fields[path[0]]
	delete(fields, path[0])
	return there
}

// rule returns the part of the schema at a URL that an error names.
func (c *checker) rule(url string) (*jsonschema.Schema, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.compiler.Compile(strings.TrimSuffix(url, "#"))
}
