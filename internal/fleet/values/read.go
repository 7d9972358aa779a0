package values

import (
	"context"
	"io"
	"slices"
	"weak"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/parallel"
)

// Stdin is the path that stands for YAML or JSON on standard input.
const Stdin = document.Stdin

// Values are a fleet's values, with the files that they came from.
type Values struct {
	Tree Tree
	// Partial says that a file could not be parsed, so that a part that seems
	// to be missing may be in it.
	Partial bool
	// Notes name what is no mistake, but has less effect than it may seem to.
	Notes finding.List
	// Cache spares the work on the parts that have not changed. It may be nil.
	Cache *cache.Cache

	files []*file
	// origins has the file that gave each part.
	origins map[Part]*file
	// conflicts are the findings of merging, and invalid those of Validate. Their
	// fields are paths from the values, and have no position yet.
	conflicts, invalid finding.List
	validated          bool
	// fleet is not kept alive, since it would add a tenth to the memory of a build.
	fleet weak.Pointer[Fleet]
}

// Read reads and merges the values at paths, in order. A file overlays what
// comes before it. A directory stands for all values files under it, which are
// peers of each other and of what comes before. What is wrong inside a file is
// no error, but one of the Findings.
func Read(paths []string, stdin io.Reader) (*Values, error) { return ReadCached(nil, paths, stdin) }

// ReadCached is Read with a cache, which may be nil. The Values keep it.
func ReadCached(store *cache.Cache, paths []string, stdin io.Reader) (*Values, error) {
	w := &walker{taken: map[string]bool{}}
	layers, err := w.layers(paths)
	if err != nil {
		return nil, err
	}
	var all []*file
	for _, l := range layers {
		all = append(all, l.files...)
	}
	parsed := store.Sub("files")
	if err := parallel.Each(context.Background(), len(all), func(i int) error { return all[i].load(parsed, stdin) }); err != nil {
		return nil, err
	}

	embedded := map[string]bool{}
	for _, f := range all {
		for _, path := range f.embeds {
			embedded[realPath(path)] = true
			w.take(path)
		}
	}
	v := &Values{Tree: Tree{}, origins: map[Part]*file{}, Notes: w.unread(), Cache: store}
	for _, l := range layers {
		for _, f := range l.files {
			switch {
			case l.overlays:
				v.layOver(f)
			case f.values == nil && embedded[realPath(f.path)]:
				// Such as user data in a file named .yaml.
				continue
			default:
				v.join(f)
			}
			v.files = append(v.files, f)
		}
	}
	v.Partial = v.Partial || slices.ContainsFunc(v.files, func(f *file) bool { return len(f.findings) > 0 })
	v.checkConstraints()
	return v, nil
}

// FileCount is how many files were read as values.
func (v *Values) FileCount() int { return len(v.files) }

// MachineCount is how many machines were read. Validate may remove some.
func (v *Values) MachineCount() int { return len(Get[Tree](v.Tree, Machines)) }

// Damaged returns the parts in which Validate found a mistake, and the machines
// that inherit from those.
func (v *Values) Damaged() map[Part]bool {
	damaged := map[Part]bool{}
	for _, f := range v.invalid {
		part, _ := PartAt(f.Field)
		damaged[part] = true
	}
	for name := range Get[Tree](v.Tree, Machines) {
		if model, pool := v.inheritsFrom(name); damaged[model] || damaged[pool] {
			damaged[Part{Machines, name}] = true
		}
	}
	return damaged
}
