package cuerule

import (
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
)

// clauses writes a condition as the head of a comprehension, one entry for each
// test. When repeats do no harm, a closing loop becomes a plain for clause.
func clauses(c cond, known facts, mayRepeat bool) []string {
	switch c := c.(type) {
	case atom:
		if len(c.steps) > 0 {
			steps := make([]string, len(c.steps))
			for i, step := range c.steps {
				steps[i] = "if " + step.String()
			}
			return []string{strings.Join(steps, " ")}
		}
	case exists:
		if mayRepeat && !c.none {
			return append([]string{c.loop}, clauses(c.body, known, true)...)
		}
	case junction:
		if !c.either {
			var all []string
			known = maps.Clone(known)
			for i, part := range c.parts {
				all = append(all, clauses(part, known, mayRepeat && i == len(c.parts)-1)...)
				known.learn(part)
			}
			return all
		}
	}
	return []string{"if " + expression(c, known).String()}
}

func inline(c cond, known facts) string { return strings.Join(clauses(c, known, false), " ") }

// expression writes a condition as a boolean.
func expression(c cond, known facts) expr {
	switch c := c.(type) {
	case atom:
		return c.test
	case exists:
		op := token.GTR
		if c.none {
			op = token.EQL
		}
		turns := cuetext.Term("len([%s %s {1}])", c.loop, strings.Join(clauses(c.body, known, true), " "))
		return cuetext.Binary(op, turns, cuetext.Term("0"))
	}
	j := c.(junction)
	outcome := cuetext.Literal(j.either)
	if len(j.parts) == 0 {
		return cuetext.Literal(!j.either)
	}
	if !slices.ContainsFunc(j.parts[1:], func(part cond) bool { return !safe(part, known) }) {
		op := token.LAND
		if j.either {
			op = token.LOR
		}
		parts := make([]expr, len(j.parts))
		for i, part := range j.parts {
			parts[i] = expression(part, known)
		}
		return cuetext.Binary(op, parts...)
	}
	// The last part is evaluated only when the others leave the outcome open.
	last := len(j.parts) - 1
	var open cond = junction{j.either, j.parts[:last]}
	if j.either {
		open = open.not()
	}
	after := maps.Clone(known)
	after.learn(open)
	return cuetext.Term("[%s {%s}, %s][0]", inline(open, known), expression(j.parts[last], after), outcome)
}

// choose writes a conditional expression. A lazy otherwise is one that could fail when c holds.
func choose(c cond, then, otherwise expr, lazy bool) expr {
	switch {
	case same(c, always):
		return then
	case same(c, never):
		return otherwise
	case lazy:
		return cuetext.Term("[%s {%s}, %s {%s}][0]", inline(c, facts{}), then, inline(c.not(), facts{}), otherwise)
	}
	return cuetext.Term("[%s {%s}, %s][0]", inline(c, facts{}), then, otherwise)
}

// count writes how many of the conditions hold.
func count(conds []cond) expr {
	var items []string
	for _, c := range conds {
		if !same(c, never) {
			items = append(items, guarded(c, "1"))
		}
	}
	return cuetext.Term("len([%s])", strings.Join(items, ", "))
}

// guarded writes an item or a field that is there only when c holds.
func guarded(c cond, text string) string {
	if same(c, always) {
		return text
	}
	return inline(c, facts{}) + " {" + text + "}"
}
