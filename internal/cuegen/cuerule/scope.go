package cuerule

import (
	"cmp"
	"regexp"
	"strconv"

	"wrought.dev/wrought/internal/cuegen/cuetext"
)

// scope is a chain of the names in use, so that a new one hides none of them.
type scope struct {
	outer *scope
	// names are declared in CUE.
	names map[string]bool
	// variable is declared in CEL, and stands for value.
	variable string
	value    value
}

func (s *scope) declares(name string) bool {
	return s != nil && (s.names[name] || s.outer.declares(name))
}

var notInName = regexp.MustCompile(`^[^a-zA-Z]+|[^a-zA-Z0-9_]`)

// fresh returns an unused name like wish, and the scope in which it is used.
func (s *scope) fresh(wish string) (string, *scope) {
	inner := &scope{outer: s, names: map[string]bool{}}
	return inner.declare(wish), inner
}

// declare adds an unused name like wish to this scope.
func (s *scope) declare(wish string) string {
	stem := cmp.Or(notInName.ReplaceAllString(wish, ""), "x")
	name := stem
	for n := 2; !cuetext.IsPlain(name) || s.declares(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	s.names[name] = true
	return name
}

func (s *scope) bind(variable string, v value) *scope {
	return &scope{outer: s, variable: variable, value: v}
}

func (s *scope) lookUp(variable string) (value, bool) {
	for ; s != nil; s = s.outer {
		if s.variable == variable {
			return s.value, true
		}
	}
	return value{}, false
}
