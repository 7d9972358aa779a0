package values

import (
	"context"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/parallel"
)

// Findings returns all the mistakes in the values, each at its file and line:
// those of reading and of Validate, and more, whose fields are paths from the values.
func (v *Values) Findings(more finding.List) finding.List {
	findings := slices.Concat(v.conflicts, v.invalid, more)
	if len(findings) > 0 {
		written := v.reread(findings)
		for i, f := range findings {
			findings[i].Place = v.locate(written, f.Place, f.AtKey, f.TextLine)
			if f.Other != nil {
				findings[i].Other = new(v.locate(written, *f.Other, f.AtKey, 0))
			}
		}
	}
	for _, f := range v.files {
		findings = append(findings, f.findings...)
	}
	findings.Sort()
	return findings
}

// sources are the paths at which a field may be written: its own, and for a
// machine's field its model's or pool's.
func (v *Values) sources(path finding.Path) []finding.Path {
	part, field := PartAt(path)
	if part.Section != Machines || len(field) == 0 {
		return []finding.Path{path}
	}
	model, pool := v.inheritsFrom(part.Name)
	if len(field) > 1 && field[0] == "attributes" {
		return []finding.Path{path, model.path().Child(field[1:]...)}
	}
	return []finding.Path{path, pool.path().Child(field...)}
}

// locate turns a path from the values into a machine, a field and a position. A
// place that already names a file gets that file's position, and else the last one's.
func (v *Values) locate(written writtenParts, place finding.Place, atKey bool, textLine int) finding.Place {
	// A field that is written nowhere is reported at the nearest one around it.
	nodes, exact := written.nearest(place.Field)
	for _, source := range v.sources(place.Field)[1:] {
		if shared, there := written.nearest(source); there && !exact {
			nodes, exact = shared, true
		}
	}

	located := finding.Place{Field: place.Field}
	if path := place.Field; len(path) > 1 && path[0] == Machines {
		located = finding.Place{Machine: path[1], Field: path[2:]}
	}
	for _, node := range nodes {
		if place.File != "" && place.File != node.At.File {
			continue
		}
		if located.Position = node.ShownAt(); atKey || !exact {
			located.Position = node.KeyAt()
		} else if textLine > 0 {
			located.Position = node.LineAt(textLine)
		}
	}
	return located
}

// writtenParts has each file's version of some parts, in the order of the files.
// The zero Part stands for all the values.
type writtenParts map[Part][]*document.Node

// nearest returns the versions of the deepest field on a path that any file has.
func (w writtenParts) nearest(path finding.Path) (nodes []*document.Node, exact bool) {
	nodes = w[Part{}]
	for i, step := range path {
		var next []*document.Node
		if part, rest := PartAt(path[:i+1]); len(rest) == 0 {
			next = w[part]
		} else {
			for _, node := range nodes {
				if child := node.Step(step); child != nil {
					next = append(next, child)
				}
			}
		}
		if len(next) == 0 {
			return nodes, false
		}
		nodes = next
	}
	return nodes, true
}

// reread parses the files again for the parts that findings are in, so that a
// fleet without mistakes need not keep a position for every field.
func (v *Values) reread(findings finding.List) writtenParts {
	wanted := map[Part]bool{}
	want := func(place *finding.Place) {
		for _, path := range v.sources(place.Field) {
			part, _ := PartAt(path)
			wanted[part] = true
		}
	}
	for _, f := range findings {
		if want(&f.Place); f.Other != nil {
			want(f.Other)
		}
	}

	roots := make([]*document.Node, len(v.files))
	_ = parallel.Each(context.Background(), len(v.files), func(i int) error {
		if v.files[i].values != nil {
			roots[i], _ = v.files[i].parse()
		}
		for _, name := range Sections {
			if section := roots[i].Get(name); section != nil {
				section.Children = slices.DeleteFunc(section.Children, func(part *document.Node) bool { return !wanted[Part{name, part.Key}] })
			}
		}
		return nil
	})

	written := writtenParts{}
	add := func(node *document.Node, path ...string) {
		if part, rest := PartAt(path); node != nil && len(rest) == 0 {
			written[part] = append(written[part], node)
		}
	}
	for _, root := range roots {
		add(root)
		for _, field := range root.All() {
			add(field, field.Key)
			for _, part := range field.Children {
				add(part, field.Key, part.Key)
			}
		}
	}
	return written
}
