package plan

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/changes"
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
	Create []changes.Object `json:"create"`
	Adopt  []changes.Object `json:"adopt"`
	Change []changes.Group  `json:"change"`
	Left   []Left           `json:"leftBehind"`
	Flags  []Flag           `json:"flags"`
	Notes  []string         `json:"notes"`
	Counts Counts           `json:"counts"`
}

// Counts are numbers of objects.
type Counts struct {
	Create    int `json:"create"`
	Change    int `json:"change"`
	Delete    int `json:"delete"`
	Left      int `json:"leftBehind"`
	Unchanged int `json:"unchanged"`
}

func nameOf(object *kube.Object) changes.Object {
	return changes.Object{Resource: object.Ref().Kind.String(), Name: object.Name}
}

// Left is an object that the values no longer have.
type Left struct {
	changes.Object
	Delete bool   `json:"delete"`
	Spared string `json:"spared,omitempty"`
}

// Report sums the plan up.
func (p *Plan) Report() Report {
	r := Report{
		Fleet: p.Fleet.Name, Namespace: p.Fleet.Namespace, Notes: append([]string{}, p.Notes...),
		Create: []changes.Object{}, Adopt: []changes.Object{}, Left: []Left{}, Flags: p.AllFlags(),
	}
	var grouper changes.Grouper
	echoes := findEchoes(p.Machines)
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
			object := nameOf(edit.Live)
			grouper.Add(object.Resource, object.Name, fieldsOf(edit, echoes[task])...)
		}
		for _, left := range task.Left {
			r.Left = append(r.Left, Left{nameOf(left.Object), left.Delete, left.Spared})
			if left.Delete {
				r.Counts.Delete++
			}
		}
	}
	r.Change, r.Notes = grouper.Groups(), slices.Compact(r.Notes)
	r.Counts.Create, r.Counts.Left = len(r.Create), len(r.Left)-r.Counts.Delete
	r.Counts.Unchanged = len(p.desired) - r.Counts.Create - r.Counts.Change
	return r
}

func fieldsOf(edit *write.Edit, echo *echo) (fields []changes.Field) {
	kind := edit.Live.Ref().Kind
	schemaChanged := false
	for _, change := range edit.Changes {
		field := changes.FieldOf(partOf(kind, change.Field), change)
		switch {
		case kind == kube.CRD && strings.HasPrefix(change.Field, "spec.versions"):
			schemaChanged = true
		case change.Annotation() == tinkerbell.Keys().Digest, change.Annotation() == delivery.Approval().Spent:
			// These only follow from other changes.
		case change.Annotation() != tinkerbell.Keys().Carried:
			if change.Annotation() == tinkerbell.Keys().NetworkConfig {
				// It is long, and differs on each machine.
				field = field.Hide()
			}
			if name := valuesName(change); name != "" {
				field.Part, field.Path = "", name
			}
			field.Follows = echo.repeats(edit, change)
			fields = append(fields, field)
		case echo == nil || len(echo.facts) == 0:
			fields = append(fields, field.Hide())
		default:
			// The carried spec says what changes in the terms of the values.
			for _, fact := range echo.facts {
				fields = append(fields, changes.FieldOf(fact.Path()[0], fact))
			}
		}
	}
	if schemaChanged {
		fields = append(fields, changes.Field{Part: "spec", Path: "spec.versions", Action: "change", Hidden: true})
	}
	for _, path := range edit.Kept {
		fields = append(fields, changes.Field{Part: partOf(kind, path), Path: path, Action: "keep", Hidden: true})
	}
	return fields
}

// valuesName is the field of the values that an annotation stands for, or empty.
func valuesName(change write.Change) string {
	switch change.Annotation() {
	case tinkerbell.Keys().OutOfService:
		return "outOfService"
	case delivery.Approval().Machine:
		return "approve"
	case delivery.Approval().Pool:
		return "the pool's approve"
	}
	return ""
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
