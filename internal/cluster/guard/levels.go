package guard

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Level says when a change is guarded.
type Level int

// The levels, from the mildest.
const (
	Harmless Level = iota
	DuringInstall
	Always
)

// MarshalText names the level in JSON.
func (l Level) MarshalText() ([]byte, error) {
	return []byte([]string{"harmless", "duringInstall", "always"}[l]), nil
}

// Revision is two versions of one Wrought Hardware.
type Revision struct {
	Before, After *kube.Object
	// Changes are their differences, as of write.CompareObjects.
	Changes []write.Change
}

// Levels says when each change of each revision would be guarded, without a cluster.
// It has no rule of its own: it maps the Hardware, and asks Judge.
func Levels(ctx context.Context, revisions []Revision) ([][]Level, error) {
	var groups [][]int
	at := map[string]int{}
	for i, r := range revisions {
		likeness := r.likeness()
		if _, seen := at[likeness]; !seen {
			at[likeness], groups = len(groups), append(groups, nil)
		}
		groups[at[likeness]] = append(groups[at[likeness]], i)
	}
	levels := make([][]Level, len(revisions))
	return levels, parallel.Each(ctx, len(groups), func(g int) error {
		var shared []Level
		for _, i := range groups[g] {
			if levels[i] = shared; shared != nil {
				continue
			}
			ends, err := Map(revisions[i].Before, revisions[i].After)
			if err == nil {
				levels[i], err = revisions[i].levels(ends[0], ends[1])
			}
			if err != nil {
				return err
			}
			// A machine that Tinkerbell cannot take speaks for no other.
			if ends[0].Tinkerbell != nil && ends[1].Tinkerbell != nil {
				shared = levels[i]
			}
		}
		return nil
	})
}

// likeness is the same for revisions that get the same levels, so that one is mapped in
// place of thousands. The guard goes by which fields are set and which change, not by
// their values. Only the pass-through and the boot network can change to no effect.
func (r Revision) likeness() string {
	var text strings.Builder
	for _, change := range r.Changes {
		if strings.HasPrefix(change.Field, "spec.instance.tinkerbell") || change.Field == "spec.instance.bootNetwork" {
			return write.Likeness(r.Before.Spec, r.Changes)
		}
		fmt.Fprintln(&text, change.Field, change.Old == nil, change.New == nil, change.Empty())
	}
	instance, _ := write.DecodeTree(r.Before.Spec)["instance"].(map[string]any)
	delete(instance, "interfaces")
	for _, field := range write.Compare(nil, instance) {
		fmt.Fprintln(&text, field.Field, field.Empty())
	}
	return text.String()
}

func (r Revision) levels(before, after machine.Machine) ([]Level, error) {
	levels := make([]Level, len(r.Changes))
	worst, named := levelBetween(before, after)
	if before.Tinkerbell != nil && after.Tinkerbell == nil {
		// A change is dangerous until it is known to be harmless.
		worst = Always
	}
	if worst == Harmless {
		return levels, nil
	}

	for i, change := range r.Changes {
		if len(r.Changes) == 1 || slices.ContainsFunc(named, func(c write.Change) bool { return "spec."+c.Field == change.Field }) {
			levels[i] = worst
			continue
		}
		// The verdict has this change only under Tinkerbell's names, if at all. So try it
		// alone, as the first to be made and as the last: one of the two may be invalid.
		steps, err := Map(withField(r.Before, r.After, change), withField(r.After, r.Before, change))
		if err != nil {
			return nil, err
		}
		asFirst, _ := levelBetween(before, steps[0])
		asLast, _ := levelBetween(steps[1], after)
		levels[i] = min(worst, max(asFirst, asLast))
		if steps[0].Tinkerbell == nil && (steps[1].Tinkerbell == nil || after.Tinkerbell == nil) {
			levels[i] = worst
		}
	}
	if !slices.Contains(levels, worst) {
		// Only the changes together are guarded.
		return slices.Repeat([]Level{worst}, len(levels)), nil
	}
	return levels, nil
}

// levelBetween also returns the changes that are always guarded.
func levelBetween(before, after machine.Machine) (Level, []write.Change) {
	if changes := Judge(before, after, tinkerbell.Use{Provisioned: true}).Changes; len(changes) > 0 {
		return Always, changes
	}
	if len(Judge(before, after, tinkerbell.Use{Installing: true}).Changes) > 0 {
		return DuringInstall, nil
	}
	return Harmless, nil
}

// Map returns the machine that each Wrought Hardware becomes. It has no objects if
// Tinkerbell cannot take it.
func Map(hardware ...*kube.Object) ([]machine.Machine, error) {
	mapped, err := tinkerbell.Map(hardware...)
	machines := make([]machine.Machine, len(mapped))
	for i, m := range mapped {
		machines[i] = machine.From(hardware[i].Namespace, hardware[i].Name, m.Objects...)
	}
	return machines, err
}

// withField returns hardware with a changed field as other has it. A list goes whole.
func withField(hardware, other *kube.Object, change write.Change) *kube.Object {
	path := change.Path()
	if at := slices.Index(path, ""); at >= 0 {
		path = path[:at]
	}
	// Objects that came from JSON convert without fail.
	content := func(object *kube.Object) map[string]any {
		data, _ := json.Marshal(object)
		return write.DecodeTree(data)
	}
	mixed := content(hardware)
	if value, found, _ := unstructured.NestedFieldNoCopy(content(other), path...); found {
		_ = unstructured.SetNestedField(mixed, value, path...)
	} else {
		unstructured.RemoveNestedField(mixed, path...)
	}
	object, _ := kube.FromContent(mixed)
	return object
}
