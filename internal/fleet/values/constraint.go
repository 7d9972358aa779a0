package values

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/document/program"
	"wrought.dev/wrought/internal/finding"
)

// constraint is CUE that speaks of keys which its file need not have: a pattern,
// an optional field, a closed struct or a loop over a section. A peer's binds
// only its own file, so that one site cannot change another's machines.
type constraint struct {
	at finding.Position
	// path leads from the values to the struct that has the constraint.
	path finding.Path
	// own are the keys that the file itself gives the struct.
	own     map[string]bool
	matches func(key string) bool
	// idle says that the file has nothing for it to bind.
	idle bool
	loop bool
}

// noteConstraints keeps those of a struct whose regular fields are in node.
func (c *content) noteConstraints(compiled *program.Program, value cue.Value, path finding.Path, node *document.Node) {
	path, own := slices.Clone(path), keysOf(node)
	add := func(of cue.Value, idle bool, matches func(string) bool) {
		c.constraints = append(c.constraints, constraint{at: compiled.Position(of.Pos()), path: path, own: own, matches: matches, idle: idle})
	}
	for fields, _ := value.Fields(cue.Optional(true), cue.Patterns(true)); fields.Next(); {
		switch selector := fields.Selector(); selector.ConstraintType() {
		case cue.PatternConstraint:
			matches := matcher(selector.Pattern())
			add(fields.Value(), !slices.ContainsFunc(node.Children, func(field *document.Node) bool { return matches(field.Key) }), matches)
		case cue.OptionalConstraint:
			add(fields.Value(), len(own) == 0, func(key string) bool { return key == selector.Unquoted() })
		}
	}
	if value.IsClosed() {
		add(value, len(own) == 0, func(key string) bool { return !value.Allows(cue.Str(key)) })
	}
}

// noteLoops keeps each loop such as `for name, machine in values.machines`.
func (c *content) noteLoops(compiled *program.Program, values *document.Node) {
	ast.Walk(compiled.Syntax, nil, func(node ast.Node) {
		loop, ok := node.(*ast.ForClause)
		if !ok {
			return
		}
		source, _ := format.Node(loop.Source)
		if section, ok := strings.CutPrefix(string(source), "values."); ok && slices.Contains(Sections, section) {
			own := keysOf(values.Get(section))
			all := func(string) bool { return true }
			c.constraints = append(c.constraints, constraint{at: compiled.Position(loop.Pos()), path: []string{section}, own: own, matches: all, idle: len(own) == 0, loop: true})
		}
	})
}

func keysOf(node *document.Node) map[string]bool {
	keys := map[string]bool{}
	for _, field := range node.All() {
		keys[field.Key] = true
	}
	return keys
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
	f.constraints = slices.DeleteFunc(f.constraints, func(c constraint) bool { return !c.loop })
	node := f.evaluate(f.program, f.program.Value.LookupPath(cue.ParsePath(valuesKey)).FillPath(cue.Path{}, v.Tree))
	if node == nil {
		return
	}
	applied, _ := node.Data().(Tree)
	v.eachPart(f, applied, func(p Part, into Tree, key string, value any) {
		if _, there := into[key]; !there {
			into[key], v.origins[p] = value, f
		}
		addMissing(into[key], value)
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
			message := fmt.Sprintf("this CUE constraint does not reach %s, which is in another file", missed)
			if binds[c.at] {
				v.Notes = append(v.Notes, finding.At(c.at, finding.Note, "%s", message))
				continue
			}
			message += "; move that here"
			if !c.loop {
				message += ", or give this file last with its own -f"
			}
			f.report(c.at, finding.Conflict, "%s", message)
		}
	}
}

// firstMissed returns the path of a field from another file that c matches, if any.
func (c constraint) firstMissed(fleet Tree) (first string) {
	for key := range Get[Tree](fleet, c.path...) {
		if !c.own[key] && (first == "" || key < first) && c.matches(key) {
			first = key
		}
	}
	if first == "" {
		return ""
	}
	return c.path.Child(first).String()
}
