// Package changes shows what changes on many machines in few lines, and shows no
// secret. `wrought plan` and `wrought diff` both print with it.
package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/guard"
	"wrought.dev/wrought/internal/cluster/write"
)

// Object names an object of a cluster, or a part of the values.
type Object struct {
	Resource string `json:"resource"`
	Name     string `json:"name"`
}

// Group is the changes that all of some objects get, and no others.
type Group struct {
	Resource string   `json:"resource"`
	Names    []string `json:"names"`
	Fields   []Field  `json:"fields"`
}

// Field is one change.
type Field struct {
	// Part is the heading that the change is listed under, such as attributes or instance.
	Part string `json:"part,omitempty"`
	Path string `json:"path"`
	// Action is add, change or remove, or keep for what an adoption leaves in place.
	Action string `json:"action"`
	Old    any    `json:"old,omitempty"`
	New    any    `json:"new,omitempty"`
	// Hidden says that the values are left out, as user data is.
	Hidden bool `json:"hidden,omitempty"`
	// Follows says that the change only repeats another. Text leaves it out.
	Follows bool `json:"follows,omitempty"`
	// Guarded is set by a diff. A plan knows which machines are in use, and flags those.
	Guarded guard.Level `json:"guarded,omitempty"`
}

// FieldOf describes a change, without its values if they are private.
func FieldOf(part string, change write.Change) Field {
	field := Field{Part: part, Path: change.Field, Action: "change", Old: change.Old, New: change.New}
	if change.Old == nil {
		field.Action = "add"
	} else if change.New == nil {
		field.Action = "remove"
	}
	if change.Private() {
		return field.Hide()
	}
	return field
}

// Hide leaves the values out.
func (f Field) Hide() Field {
	f.Old, f.New, f.Hidden = nil, nil, true
	return f
}

// Grouper finds the objects that get the same change.
type Grouper struct {
	order    []*Group
	byChange map[string]*Group
}

// Add notes an object's changes.
func (g *Grouper) Add(resource, name string, fields ...Field) {
	if g.byChange == nil {
		g.byChange = map[string]*Group{}
	}
	for _, field := range fields {
		key := fmt.Sprintf("%s %#v", resource, field)
		if g.byChange[key] == nil {
			g.byChange[key] = &Group{Resource: resource, Fields: []Field{field}}
			g.order = append(g.order, g.byChange[key])
		}
		g.byChange[key].Names = append(g.byChange[key].Names, name)
	}
}

// Groups joins the changes that go to the same objects. The widest come first.
func (g *Grouper) Groups() []Group {
	groups, at := []Group{}, map[string]int{}
	for _, change := range g.order {
		key := change.Resource + " " + strings.Join(change.Names, " ")
		if i, found := at[key]; found {
			groups[i].Fields = append(groups[i].Fields, change.Fields...)
		} else {
			at[key], groups = len(groups), append(groups, *change)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group.Fields, func(a, b Field) int { return cmp.Compare(a.Part, b.Part) })
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(len(b.Names), len(a.Names)) })
	return groups
}
