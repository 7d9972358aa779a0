package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Report is a plan as it is shown. It holds no user data.
type Report struct {
	Fleet     string `json:"fleet"`
	Namespace string `json:"namespace"`
	// Create and Adopt name objects.
	Create []Object `json:"create"`
	Adopt  []Object `json:"adopt"`
	Change []Group  `json:"change"`
	Left   []Left   `json:"leftBehind"`
	Flags  []Flag   `json:"flags"`
	Notes  []string `json:"notes"`
	Counts Counts   `json:"counts"`
}

// Counts are numbers of objects.
type Counts struct {
	Create    int `json:"create"`
	Change    int `json:"change"`
	Delete    int `json:"delete"`
	Left      int `json:"leftBehind"`
	Unchanged int `json:"unchanged"`
}

// Object names an object in the fleet's namespace, or one that has none.
type Object struct {
	Resource string `json:"resource"`
	Name     string `json:"name"`
}

func nameOf(object *kube.Object) Object {
	return Object{object.Ref().Kind.String(), object.Name}
}

// Left is an object that the values no longer have.
type Left struct {
	Object
	Delete bool   `json:"delete"`
	Spared string `json:"spared,omitempty"`
}

// Group is the changes that all of some objects get, and no others.
type Group struct {
	Resource string   `json:"resource"`
	Names    []string `json:"names"`
	Fields   []Field  `json:"fields"`
}

// Field is one change.
type Field struct {
	// Part is attributes, instance or metadata, or spec for an object of no machine.
	Part string `json:"part"`
	Path string `json:"path"`
	// Action is add, change or remove, or keep for what an adoption leaves in place.
	Action string `json:"action"`
	Old    any    `json:"old,omitempty"`
	New    any    `json:"new,omitempty"`
	// Hidden says that the values are left out, as user data is.
	Hidden bool `json:"hidden,omitempty"`
}

// Report sums the plan up.
func (p *Plan) Report() Report {
	r := Report{
		Fleet: p.Fleet.Name, Namespace: p.Fleet.Namespace, Notes: append([]string{}, p.Notes...),
		Create: []Object{}, Adopt: []Object{}, Left: []Left{}, Flags: p.AllFlags(),
	}
	var changes grouper
	for _, task := range p.Tasks() {
		r.Notes = append(r.Notes, task.Notes...)
		for _, edit := range task.Edits {
			if edit.Live == nil {
				r.Create = append(r.Create, nameOf(edit.After))
				continue
			}
			if edit.Adopts {
				r.Adopt = append(r.Adopt, nameOf(edit.Live))
			}
			r.Counts.Change++
			changes.add(edit)
		}
		for _, left := range task.Left {
			r.Left = append(r.Left, Left{nameOf(left.Object), left.Delete, left.Spared})
			if left.Delete {
				r.Counts.Delete++
			}
		}
	}
	r.Change, r.Notes = changes.groups(), slices.Compact(r.Notes)
	r.Counts.Create, r.Counts.Left = len(r.Create), len(r.Left)-r.Counts.Delete
	r.Counts.Unchanged = len(p.desired) - r.Counts.Create - r.Counts.Change
	return r
}

// grouper finds the objects that get the same change.
type grouper struct {
	order    []*Group
	byChange map[string]*Group
}

func (g *grouper) add(edit *write.Edit) {
	if g.byChange == nil {
		g.byChange = map[string]*Group{}
	}
	object := nameOf(edit.Live)
	for _, field := range fieldsOf(edit) {
		key := fmt.Sprintf("%s %#v", object.Resource, field)
		if g.byChange[key] == nil {
			if field.Hidden {
				field.Old, field.New = nil, nil
			}
			g.byChange[key] = &Group{Resource: object.Resource, Fields: []Field{field}}
			g.order = append(g.order, g.byChange[key])
		}
		g.byChange[key].Names = append(g.byChange[key].Names, object.Name)
	}
}

// groups joins the changes that go to the same objects. The widest come first.
func (g *grouper) groups() []Group {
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

func fieldsOf(edit *write.Edit) (fields []Field) {
	kind := edit.Live.Ref().Kind
	schemaChanged := false
	for _, change := range edit.Changes {
		switch {
		case kind == kube.CRD && strings.HasPrefix(change.Field, "spec.versions"):
			schemaChanged = true
		case change.Annotation() == tinkerbell.Keys().Digest, change.Annotation() == delivery.Approval().Spent:
			// These only follow from other changes.
		case change.Annotation() == tinkerbell.Keys().Carried:
			fields = append(fields, carriedFields(change)...)
		default:
			fields = append(fields, newField(kind, change))
		}
	}
	if schemaChanged {
		fields = append(fields, Field{Part: "spec", Path: "spec.versions", Action: "change", Hidden: true})
	}
	for _, path := range edit.Kept {
		fields = append(fields, Field{Part: partOf(kind, path), Path: path, Action: "keep", Hidden: true})
	}
	return fields
}

// carriedFields shows what changes in the terms of the values.
func carriedFields(change write.Change) (fields []Field) {
	var before, after map[string]any
	if json.Unmarshal(fmt.Append(nil, change.Old), &before) != nil || json.Unmarshal(fmt.Append(nil, change.New), &after) != nil {
		return []Field{{Part: "metadata", Path: change.Field, Action: action(change), Hidden: true}}
	}
	for _, inner := range write.Compare(before, after) {
		field := newField(kube.Hardware, inner)
		field.Part = inner.Path()[0]
		fields = append(fields, field)
	}
	return fields
}

func newField(kind kube.Kind, change write.Change) Field {
	return Field{Part: partOf(kind, change.Field), Path: change.Field, Action: action(change), Old: change.Old, New: change.New, Hidden: change.Private()}
}

func action(change write.Change) string {
	switch {
	case change.Old == nil:
		return "add"
	case change.New == nil:
		return "remove"
	}
	return "change"
}

func partOf(kind kube.Kind, path string) string {
	switch {
	case strings.HasPrefix(path, "metadata."):
		return "metadata"
	case strings.HasPrefix(path, "spec.attributes") || tinkerbell.IsAttribute(kind, path):
		return "attributes"
	case kind == kube.Hardware || kind == tinkerbell.Hardware:
		return "instance"
	}
	return "spec"
}
