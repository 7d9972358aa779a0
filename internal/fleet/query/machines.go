package query

import (
	"context"
	"slices"
	"strings"
	"sync"

	"wrought.dev/wrought/internal/fleet/values"
)

// Machines returns the machines that a term identifies, by name. It removes others from v.
func Machines(ctx context.Context, v *values.Values, q Query) (Answer[Machine], error) {
	q.narrowToTerms(v)
	machines, err := q.selected(ctx, v)
	if err != nil {
		return Answer[Machine]{}, err
	}
	return answer(q, "machine", machines, finder(machines)), nil
}

// finder returns a function that finds a term's machines, and notes in each what has matched.
func finder(machines []Machine) func(term string) []int {
	index := sync.OnceValue(func() index { return newIndex(machines) })
	return func(term string) (found []int) {
		holders := index().exactly[canonical(term)]
		if holders == nil {
			holders = index().loosely[loose(term)]
		}
		// A name is also the default hostname, and a MAC the default id: the first field counts.
		for _, h := range slices.CompactFunc(slices.Clone(holders), func(a, b holder) bool { return a.machine == b.machine }) {
			found = append(found, h.machine)
			if m := &machines[h.machine]; !slices.Contains(m.Matched, h.field) {
				m.Matched = append(m.Matched, h.field)
			}
		}
		return found
	}
}

// selected renders the machines that the selector picks.
func (q Query) selected(ctx context.Context, v *values.Values) ([]Machine, error) {
	q.narrowToSelector(v)
	machines, err := render(ctx, v)
	return slices.DeleteFunc(machines, func(m Machine) bool { return !q.selects(m) }), err
}

// narrowToTerms drops the machines that mention no term.
func (q Query) narrowToTerms(v *values.Values) {
	if len(q.terms) == 0 {
		return
	}
	wanted := map[string]bool{}
	for _, term := range q.terms {
		wanted[loose(term)] = true
		// A host's domain is its network's, which the machine does not mention.
		name := canonical(term)
		_, isAddress := parseAddress(term)
		for dot := strings.LastIndex(name, "."); dot > 0 && !isAddress; dot = strings.LastIndex(name[:dot], ".") {
			wanted[loose(name[:dot])] = true
		}
	}
	v.KeepMentioning(func(text string) bool { return wanted[loose(text)] })
}
