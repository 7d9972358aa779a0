// Package query answers questions about a fleet from its values alone: who has
// this MAC, which address is free, and where a rack has room.
//
// A question first narrows the values to the machines that mention what it asks
// for. Only those are checked and rendered, and their Hardware gives the answer.
package query

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/fleet/values"
)

// Query picks what matches any of its terms and also its selector. The zero Query
// picks everything.
type Query struct {
	terms []string
	// selector is nil if there is none.
	selector labels.Selector
}

// New takes a label selector, which may be empty.
func New(terms []string, selector string) (Query, error) {
	parsed, err := labels.Parse(selector)
	if err != nil {
		return Query{}, fmt.Errorf("the selector %q: %w", selector, err)
	}
	if parsed.Empty() {
		parsed = nil
	}
	return Query{terms, parsed}, nil
}

// Answer is what a Query picks.
type Answer[T any] struct {
	Items []T
	// Missing says which terms pick nothing, or that the selector does.
	Missing error
	// Note is for the user, beside the items.
	Note string
}

// outOfServiceLabel is on no object. It lets a selector pick the machines that are out.
const outOfServiceLabel = "wrought.dev/out-of-service"

func (q Query) selects(m Machine) bool {
	implied := labels.Set{machine.NameLabel: m.Name}
	if m.Spec.Instance.OutOfService != "" {
		implied[outOfServiceLabel] = ""
	}
	return q.selector == nil || q.selector.Matches(labels.Merge(m.Labels, implied))
}

// narrowToSelector drops the machines that mention no value that a label must have.
func (q Query) narrowToSelector(v *values.Values) {
	if q.selector == nil {
		return
	}
	requirements, _ := q.selector.Requirements()
	for _, r := range requirements {
		if op := r.Operator(); op == selection.Equals || op == selection.DoubleEquals || op == selection.In {
			v.KeepMentioning(r.Values().Has)
		}
	}
}

// answer keeps the items that a term matches, or all if there are no terms. The
// selector has picked the items, and match returns indexes of them.
func answer[T any](q Query, noun string, items []T, match func(term string) []int) (a Answer[T]) {
	picked := make([]bool, len(items))
	var missing []string
	for _, term := range q.terms {
		found := match(term)
		for _, i := range found {
			picked[i] = true
		}
		if len(found) == 0 {
			missing = append(missing, fmt.Sprintf("%q", term))
		}
	}
	for i, item := range items {
		if picked[i] || len(q.terms) == 0 {
			a.Items = append(a.Items, item)
		}
	}

	switch {
	case len(missing) > 0 && q.selector != nil:
		a.Missing = fmt.Errorf("no %s matches both the selector %q and %s", noun, q.selector, strings.Join(missing, " or "))
	case len(missing) > 0:
		a.Missing = fmt.Errorf("no %s matches %s", noun, strings.Join(missing, " or "))
	case len(items) == 0 && q.selector != nil:
		a.Missing = fmt.Errorf("no %s matches the selector %q", noun, q.selector)
	}
	return a
}

func indexesOf[T any](items []T, matches func(T) bool) (indexes []int) {
	for i, item := range items {
		if matches(item) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// isAny says whether a term is one of the names, in either case.
func isAny(term string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.EqualFold(name, strings.TrimSpace(term)) })
}
