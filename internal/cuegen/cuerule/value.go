package cuerule

import (
	"fmt"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// value is what a CEL expression or a place in an object evaluates to.
type value struct {
	// expr may be evaluated only where defined holds.
	expr    expr
	defined cond
	schema  *model.Schema
	// class is set when expr stands for one of CEL's own types.
	class class

	// whenTrue and whenFalse are set for the result of a test. Where neither holds, CEL fails.
	whenTrue, whenFalse cond
	// present is set for an optional value, and expr needs it too.
	present cond
	// self is set for the struct that holds the checks, whose fields are reached by name.
	self *Struct
	// literal holds a constant string or integer.
	literal any
	// items holds the parts of a list literal.
	items []value
	// written is set for a scalar with a default, and is the field itself, where null stands for that default.
	written *expr
	// runesOf is set when the value is the length of that string.
	runesOf *value
	// bound limits the magnitude of an integer, or is 0 when the schema must tell.
	bound float64
}

// maxSize bounds any length or index, since a request holds fewer bytes.
const maxSize = 1 << 31

type class string

const (
	classDuration  class = "duration"  // nanoseconds
	classTimestamp class = "timestamp" // nanoseconds since 1970
	classBytes     class = "bytes"     // a string whose size counts bytes
	classIP        class = "IP"        // canonical text
	classCIDR      class = "CIDR"      // canonical text
	classURL       class = "URL"       // text
)

func scalar(kind model.Kind, x expr, defined ...cond) value {
	return value{expr: x, defined: and(defined...), schema: &model.Schema{Kind: kind}}
}

func boolean(whenTrue, whenFalse cond) value {
	defined := always
	if !same(whenTrue.not(), whenFalse) {
		defined = or(whenTrue, whenFalse)
	}
	v := scalar(model.Boolean, expression(whenTrue, facts{}), defined)
	v.whenTrue, v.whenFalse = whenTrue, whenFalse
	return v
}

// test is the boolean that equals c wherever defined holds.
func test(defined, c cond) value {
	v := boolean(and(defined, c), and(defined, c.not()))
	v.defined = defined
	return v
}

func (v value) kind() model.Kind { return v.schema.Kind }

// slot is a place that may be empty.
type slot struct {
	// filled holds when the server sees a value there. It needs the container to be defined.
	filled cond
	value  value
}

// field reads a field of a struct as the server does, after dropping nulls and filling in defaults.
func (v value) field(f *model.Field) slot {
	var s slot
	if v.self != nil {
		s = v.self.slots[f.Name]
	} else {
		s = fieldSlot(v.expr.Select(f.Name), f)
	}
	if f.GeneratedFrom != "" && v.self == nil {
		// The server cuts the prefix to 58 characters and adds five.
		prefix := v.field(v.schema.Field(f.GeneratedFrom))
		generated := cuetext.Binary(token.ADD, cuetext.Term(`regexp.Find("^.{0,58}", %s)`, prefix.value.expr), cuetext.String("xxxxx"))
		s.value.expr = choose(and(s.filled, compare(s.value.expr, token.NEQ, cuetext.String(""), s.filled)), s.value.expr, generated, true)
		s.filled = always // metadata's own rule asks for one of the two
	}
	s.value.defined = and(v.defined, s.filled)
	return s
}

func fieldSlot(x expr, f *model.Field) slot {
	mayLack := !f.MustBeWritten() && !HasCUEDefault(f.Schema)
	return newSlot(x, f.Schema, mayLack, f.AcceptsNull(), f.Schema.Default != nil)
}

// newSlot reads x, which may be missing or null. With defaulted, a missing x stands for the default.
func newSlot(x expr, s *model.Schema, mayLack, mayBeNull, defaulted bool) slot {
	written := isWritten(x, s, mayLack, mayBeNull)
	if !defaulted {
		return slot{written, value{expr: x, schema: s}}
	}
	v := value{expr: choose(written, x, cuetext.Literal(s.Default), false), schema: s}
	if s.Nullable {
		// The null stays, and CEL takes it for a missing field.
		return slot{or(isWritten(x, s, mayLack, false).not(), written), v}
	}
	if s.IsScalar() && !mayLack {
		v.written = &x
	}
	return slot{always, v}
}

func isWritten(x expr, s *model.Schema, mayLack, mayBeNull bool) cond {
	switch {
	case !mayBeNull && !mayLack:
		return always
	case !mayBeNull:
		return evaluates(x)
	}
	if s.Kind == model.Object || s.Kind == model.Array {
		// len fails on null, and costs less than unifying or comparing a whole struct.
		return evaluates(cuetext.Term("len(%s)", x))
	}
	written := conforms(x, cuetext.Unary(token.NEQ, null))
	written.steps = []expr{cuetext.Binary(token.NEQ, x, null)}
	if mayLack {
		written.steps = append([]expr{evaluates(x).test}, written.steps...)
	} else {
		written.oppositeSteps = []expr{cuetext.Binary(token.EQL, x, null)}
	}
	return written
}

// entry reads a key of a map.
func (v value) entry(key expr) slot {
	element, x := v.schema.Element, v.expr.Index(key)
	s := newSlot(x, element, true, element.NullInMap(), false)
	if element.Default != nil && element.DropsNull() {
		s = slot{evaluates(x), newSlot(x, element, false, true, true).value}
	}
	s.value.defined = and(v.defined, s.filled)
	return s
}

// item reads x, an item of the list v.
func (v value) item(x expr) slot {
	element := v.schema.Element
	s := newSlot(x, element, false, element.NullInList(), element.Default != nil && element.DropsNull())
	s.value.defined = s.filled
	return s
}

// loop is a for clause over a list or a map.
type loop struct {
	clause string
	// real leaves out the entries that the server drops.
	real  cond
	needs cond
	key   value
	// element is not filled only where it is a nullable null.
	element slot
}

// loop names the index or key and the element. A list's index or a map's element may be left out with "".
func (v value) loop(key, element string) loop {
	l := loop{real: always, needs: v.defined, key: scalar(model.Integer, cuetext.Term("%s", key))}
	l.key.bound = maxSize
	if v.kind() == model.Array {
		l.clause = fmt.Sprintf("for %s in %s", strings.TrimPrefix(key+", "+element, ", "), v.expr)
		l.element = v.item(cuetext.Term("%s", element))
		return l
	}
	l.clause = fmt.Sprintf("for %s, _ in %s", key, v.expr)
	l.key.schema = &model.Schema{Kind: model.String}
	l.element = v.entry(l.key.expr)
	if s := v.schema.Element; s.DropsNull() && s.Default == nil {
		l.real = l.element.filled
	}
	l.element.value.defined = always
	return l
}

func (l loop) some(body cond) cond {
	return simplify(exists{loop: l.clause, body: and(l.real, body), needs: l.needs}, facts{})
}

// collect writes a list of x for each turn that meets the condition.
func (l loop) collect(where cond, x expr) expr {
	return cuetext.Term("[%s %s {%s}]", l.clause, inline(and(l.real, where), facts{}), x)
}

// normal writes v as the server holds it, so that it can be compared with another.
func (v value) normal(names *scope) expr {
	s := v.schema
	switch {
	case !s.Served || s.IsScalar() || s.Kind == model.Any || s.Open && v.self == nil:
		return v.expr
	case s.IsStruct():
		var fields []string
		for _, f := range s.Fields {
			slot := v.field(f)
			fields = append(fields, guarded(slot.filled, fmt.Sprintf("%s: %s", cuetext.String(f.Name), slot.value.normal(names))))
		}
		return cuetext.Term("{%s}", strings.Join(fields, ", "))
	}
	name, inner := names.fresh("e")
	if s.IsMap() {
		l := v.loop(name, "")
		return cuetext.Term("{%s %s {(%s): %s}}", l.clause, inline(l.real, facts{}), name, l.element.normal(inner))
	}
	l := v.loop("", name)
	return l.collect(always, l.element.normal(inner))
}

func (s slot) normal(names *scope) expr {
	if !s.value.schema.KeepsNull() {
		return s.value.normal(names)
	}
	return choose(s.filled, s.value.normal(names), null, false)
}
