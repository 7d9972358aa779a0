package cuerule

import (
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
)

type expr = cuetext.Expr

// cond is a condition that never fails to evaluate, as long as the parts of a
// junction are tried in order and only until one decides.
type cond interface {
	not() cond
	// key is equal for conditions that are the same.
	key() string
}

// atom is a single test.
type atom struct {
	test, opposite expr
	// needs is what must be known before the test may be evaluated.
	needs cond
	// steps can stand for the test in a run of if clauses, and are cheaper.
	steps, oppositeSteps []expr
}

// junction is a conjunction, or with either set, a disjunction.
type junction struct {
	either bool
	parts  []cond
}

// exists holds when some turn of a for clause meets the body, or with none set, when no turn does.
type exists struct {
	none  bool
	loop  string
	body  cond
	needs cond
}

var (
	always cond = junction{}
	never  cond = junction{either: true}
)

func (a atom) not() cond {
	return atom{a.opposite, a.test, a.needs, a.oppositeSteps, a.steps}
}

func (j junction) not() cond {
	parts := make([]cond, len(j.parts))
	for i, part := range j.parts {
		parts[i] = part.not()
	}
	return junction{!j.either, parts}
}

func (e exists) not() cond {
	e.none = !e.none
	return e
}

func (a atom) key() string { return a.test.String() }

func (j junction) key() string {
	keys := make([]string, len(j.parts))
	for i, part := range j.parts {
		keys[i] = part.key()
	}
	if j.either {
		return "or(" + strings.Join(keys, ",") + ")"
	}
	return "and(" + strings.Join(keys, ",") + ")"
}

func (e exists) key() string {
	if e.none {
		return "none(" + e.loop + e.body.key() + ")"
	}
	return "some(" + e.loop + e.body.key() + ")"
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.MAT: token.NMAT, token.NMAT: token.MAT,
	token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

func compare(left expr, op token.Token, right expr, needs cond) atom {
	return atom{test: cuetext.Binary(op, left, right), opposite: cuetext.Binary(opposites[op], left, right), needs: needs}
}

func isTrue(test expr, needs cond) atom {
	return atom{test: test, opposite: cuetext.Unary(token.NOT, test), needs: needs}
}

var (
	bottom = cuetext.Term("_|_")
	null   = cuetext.Term("null")
)

// evaluates holds when x is neither missing nor an error. It is safe anywhere.
func evaluates(x expr) atom { return compare(x, token.NEQ, bottom, always) }

// conforms holds when x is an instance of a scalar type. It is safe anywhere.
func conforms(x, scalarType expr) atom { return evaluates(cuetext.Binary(token.AND, x, scalarType)) }

func and(parts ...cond) cond { return simplify(junction{parts: parts}, facts{}) }

func or(parts ...cond) cond { return simplify(junction{either: true, parts: parts}, facts{}) }

func same(a, b cond) bool { return a.key() == b.key() }

// facts holds the truth of conditions, by key.
type facts map[string]bool

func (f facts) learn(c cond) {
	f[c.key()], f[c.not().key()] = true, false
	if j, ok := c.(junction); ok && !j.either {
		for _, part := range j.parts {
			f.learn(part)
		}
	}
}

// pass records that evaluation went on past a part of a junction.
func (f facts) pass(j junction, part cond) {
	if j.either {
		part = part.not()
	}
	f.learn(part)
}

// simplify drops what is already known by the time that evaluation reaches it.
func simplify(c cond, known facts) cond {
	switch c := c.(type) {
	case junction:
		return lookUp(simplifyJunction(c, known), known)
	case exists:
		if c.body = simplify(c.body, known); same(c.body, never) {
			return junction{either: !c.none}
		}
		return lookUp(c, known)
	}
	return lookUp(c, known)
}

func lookUp(c cond, known facts) cond {
	if truth, ok := known[c.key()]; ok {
		return junction{either: !truth}
	}
	return c
}

func simplifyJunction(j junction, outer facts) cond {
	known := maps.Clone(outer)
	var parts []cond
	for _, part := range j.parts {
		part = simplify(part, known)
		inner, nested := part.(junction)
		switch {
		case nested && inner.either == j.either:
			parts = append(parts, inner.parts...)
		case nested && len(inner.parts) == 0:
			return inner
		default:
			parts = append(parts, part)
		}
		known.pass(j, part)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return junction{j.either, parts}
}

// safe reports whether c may be evaluated when only the given facts are known.
func safe(c cond, known facts) bool {
	switch c := c.(type) {
	case atom:
		return same(simplify(c.needs, known), always)
	case exists:
		return same(simplify(c.needs, known), always) && safe(c.body, known)
	}
	j, known := c.(junction), maps.Clone(known)
	return !slices.ContainsFunc(j.parts, func(part cond) bool {
		defer known.pass(j, part)
		return !safe(part, known)
	})
}
