package values

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"

	"wrought.dev/wrought/internal/finding"
)

// constraint is CUE that speaks of keys which its file need not have: a pattern,
// an optional field, a closed struct or a loop over a section. A peer's binds
// only its own file, so that one site cannot change another's machines.
type constraint struct {
	at finding.Position
	// path leads from the values to the struct that has the constraint.
	path []string
	// own is a copy of the struct as the file itself gives it.
	own     Tree
	matches func(key string) bool
	// idle says that the file has nothing for it to bind.
	idle bool
	loop bool
}

// noteConstraints keeps those of a struct whose regular fields are in tree.
func (r *reading) noteConstraints(value cue.Value, path []string, tree Tree) {
	path, own := slices.Clone(path), maps.Clone(tree)
	add := func(of cue.Value, idle bool, matches func(string) bool) {
		r.constraints = append(r.constraints, constraint{at: r.position(of), path: path, own: own, matches: matches, idle: idle})
	}
	for fields, _ := value.Fields(cue.Optional(true), cue.Patterns(true)); fields.Next(); {
		switch selector := fields.Selector(); selector.ConstraintType() {
		case cue.PatternConstraint:
			matches := matcher(selector.Pattern())
			add(fields.Value(), !slices.ContainsFunc(slices.Collect(maps.Keys(own)), matches), matches)
		case cue.OptionalConstraint:
			add(fields.Value(), len(own) == 0, func(key string) bool { return key == selector.Unquoted() })
		}
	}
	if value.IsClosed() {
		add(value, len(own) == 0, func(key string) bool { return !value.Allows(cue.Str(key)) })
	}
}

// noteLoops keeps each loop such as `for name, machine in values.machines`.
func (r *reading) noteLoops(syntax *ast.File, values Tree) {
	ast.Walk(syntax, nil, func(node ast.Node) {
		loop, ok := node.(*ast.ForClause)
		if !ok {
			return
		}
		source, _ := format.Node(loop.Source)
		if section, ok := strings.CutPrefix(string(source), "values."); ok && slices.Contains(Sections, section) {
			own := maps.Clone(Get[Tree](values, section))
			all := func(string) bool { return true }
			r.constraints = append(r.constraints, constraint{at: cuePosition(loop.Pos()), path: []string{section}, own: own, matches: all, idle: len(own) == 0, loop: true})
		}
	})
}

func matcher(pattern cue.Value) func(key string) bool {
	// Each rack's pattern meets each machine, which is too often for the evaluator.
	if op, operands := pattern.Expr(); op == cue.RegexMatchOp && len(operands) == 1 {
		source, _ := operands[0].String()
		if compiled, err := regexp.Compile(source); err == nil {
			return compiled.MatchString
		}
	}
	return func(key string) bool { return pattern.FillPath(cue.Path{}, key).Err() == nil }
}

// applyConstraints has an overlay's constraints bind what came before it, as
// Timoni does. The overlay's values are already in the tree.
func (v *Values) applyConstraints(f *file) {
	if !slices.ContainsFunc(f.constraints, func(c constraint) bool { return !c.loop && c.firstMissed(v.Tree) != "" }) {
		return
	}
	r := &reading{file: f}
	values := f.program.LookupPath(cue.ParsePath("values")).FillPath(cue.Path{}, v.Tree)
	applied := Get[Tree](r.concrete(f.program, values, nil), "values")
	f.findings = append(f.findings, r.findings...)
	f.constraints = append(slices.DeleteFunc(f.constraints, func(c constraint) bool { return !c.loop }), r.constraints...)
	v.eachPart(f, applied, func(into Tree, p part, value any) {
		if _, there := into[p.name]; !there {
			into[p.name], v.origins[p] = value, f
		}
		addMissing(into[p.name], value)
	})
}

// addMissing leaves what is there as it was typed, for the checks to come.
func addMissing(into, from any) {
	switch into := into.(type) {
	case Tree:
		from, _ := from.(Tree)
		for key, value := range from {
			if _, there := into[key]; there {
				addMissing(into[key], value)
			} else {
				into[key] = value
			}
		}
	case []any:
		from, _ := from.([]any)
		for i := range min(len(into), len(from)) {
			addMissing(into[i], from[i])
		}
	}
}

// checkConstraints finds those that match what other files give. One that binds
// nothing in its own file was meant for them, and is a mistake.
func (v *Values) checkConstraints() {
	for _, f := range v.files {
		// One constraint is met again in each machine that it binds.
		said, binds := map[finding.Position]bool{}, map[finding.Position]bool{}
		for _, c := range f.constraints {
			binds[c.at] = binds[c.at] || !c.idle
		}
		for _, c := range f.constraints {
			if said[c.at] {
				continue
			}
			missed := c.firstMissed(v.Tree)
			if missed == "" {
				continue
			}
			said[c.at] = true
			at := c.at
			at.File = f.path
			message := fmt.Sprintf("this CUE constraint does not reach %s, which is in another file", missed)
			if binds[c.at] {
				v.Notes = append(v.Notes, note(at, message))
				continue
			}
			message += "; move that here"
			if !c.loop {
				message += ", or give this file last with its own -f"
			}
			f.findings = append(f.findings, finding.Finding{Place: finding.Place{Position: at}, Message: message})
		}
	}
}

// firstMissed returns the path of a field from another file that c matches, if any.
func (c constraint) firstMissed(fleet Tree) (first string) {
	for key := range Get[Tree](fleet, c.path...) {
		if _, own := c.own[key]; !own && (first == "" || key < first) && c.matches(key) {
			first = key
		}
	}
	if first == "" {
		return ""
	}
	return strings.Join(append(slices.Clip(c.path), first), ".")
}
