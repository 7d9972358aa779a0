package plan

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// echo knows which of a machine's changes only repeat others. An edit of the values
// shows in the carried spec, and again in each field that the mapping makes of it.
type echo struct {
	// hardware is the edit of the machine's Hardware, of either kind.
	hardware *write.Edit
	// before and after are the carried spec, and facts are their differences.
	before, after string
	facts         []write.Change
	// mapped is what those facts change in Tinkerbell's objects, on a machine like this one.
	mapped map[fieldOfKind]write.Change
}

type fieldOfKind struct {
	kind  kube.Kind
	field string
}

// findEchoes asks the mapping, once for all machines with like changes.
func findEchoes(tasks []*Task) map[*Task]*echo {
	echoes, byLikeness := map[*Task]*echo{}, map[string]map[fieldOfKind]write.Change{}
	var (
		sources []*kube.Object
		asked   []*echo
	)
	for _, task := range tasks {
		at := slices.IndexFunc(task.Edits, func(e *write.Edit) bool {
			return e.Live != nil && (e.Live.Ref().Kind == kube.Hardware || e.Live.Ref().Kind == tinkerbell.Hardware)
		})
		if at < 0 {
			continue
		}
		edit, carried := task.Edits[at], tinkerbell.Keys().Carried
		e := &echo{hardware: edit, before: edit.Live.Annotations[carried], after: edit.After.Annotations[carried]}
		echoes[task] = e
		before, after := write.DecodeTree([]byte(e.before)), write.DecodeTree([]byte(e.after))
		if before == nil || after == nil || e.before == e.after {
			continue
		}
		e.facts = write.Compare(before, after)
		likeness := write.Likeness(nil, e.facts)
		for _, edit := range task.Edits {
			likeness += fmt.Sprint(each(edit.Changes, func(c write.Change) string { return c.Field }))
		}
		if byLikeness[likeness] == nil {
			byLikeness[likeness], asked = map[fieldOfKind]write.Change{}, append(asked, e)
			for _, spec := range []string{e.before, e.after} {
				source := &kube.Object{Spec: []byte(spec)}
				source.Namespace, source.Name = edit.Live.Namespace, edit.Live.Name
				sources = append(sources, source)
			}
		}
		e.mapped = byLikeness[likeness]
	}

	// What cannot be mapped explains nothing, and then every change is shown.
	mapped, _ := tinkerbell.MapAll(context.Background(), sources)
	for i := range len(mapped) / 2 {
		asked[i].learn(mapped[2*i].Objects, mapped[2*i+1].Objects)
	}
	return echoes
}

func (e *echo) learn(before, after []*kube.Object) {
	if len(before) == 0 || len(after) == 0 {
		return
	}
	for _, next := range after {
		if at := slices.IndexFunc(before, func(old *kube.Object) bool { return old.Ref() == next.Ref() }); at >= 0 {
			for _, change := range write.CompareObjects(before[at], next) {
				e.mapped[fieldOfKind{next.Ref().Kind, change.Field}] = change
			}
		}
	}
}

// repeats reports whether a change to one of the machine's objects is shown elsewhere.
func (e *echo) repeats(edit *write.Edit, change write.Change) bool {
	if e == nil {
		return false
	}
	changesService := func(c write.Change) bool { return c.Annotation() == tinkerbell.Keys().OutOfService }
	if tinkerbell.FollowsService(change.Field) && slices.ContainsFunc(edit.Changes, changesService) {
		return true
	}
	inMetadata := change.Path()[0] == "metadata"
	if mapped, found := e.mapped[fieldOfKind{edit.Live.Ref().Kind, change.Field}]; found {
		// Drift and the pass-through give other values than the mapping does.
		if inMetadata || comesFrom(e.before, mapped.Old, change.Old) && comesFrom(e.after, mapped.New, change.New) {
			return true
		}
	}
	if place, isLabel := strings.CutPrefix(change.Field, "metadata.labels.wrought.dev/"); isLabel {
		moves := func(c write.Change) bool { return strings.HasSuffix(c.Field, "attributes.location."+place) }
		if slices.ContainsFunc(e.facts, moves) || slices.ContainsFunc(e.hardware.Changes, moves) {
			return true
		}
	}
	if edit != e.hardware {
		// The machine's other objects have the Hardware's labels and annotations.
		return inMetadata && slices.ContainsFunc(e.hardware.Changes, func(c write.Change) bool { return reflect.DeepEqual(c, change) })
	}
	return len(e.facts) > 0 && shifted(edit, change)
}

// comesFrom reports whether a value is what the mapping gave for a like machine, or else
// this machine's own name or address, as its spec has it.
func comesFrom(spec string, mapped, value any) bool {
	text, isText := value.(string)
	return reflect.DeepEqual(mapped, value) || isText && write.IsOwn([]byte(spec), text)
}

// shifted reports whether a field of a port changes only because another port now has
// its place in Tinkerbell's list: the ports have the same values for it as before.
func shifted(edit *write.Edit, change write.Change) bool {
	port, field := tinkerbell.PortField(change.Field)
	isReplaced := func(c write.Change) bool { return c.Field == port+tinkerbell.PortKey }
	if port == "" || !slices.ContainsFunc(edit.Changes, isReplaced) {
		return false
	}
	valuesOn := func(hardware *kube.Object) sets.Set[string] {
		values := sets.New[string]()
		for _, leaf := range write.CompareObjects(new(kube.Object), hardware) {
			if _, other := tinkerbell.PortField(leaf.Field); other == field {
				values.Insert(fmt.Sprint(leaf.New))
			}
		}
		return values
	}
	return valuesOn(edit.Live).Equal(valuesOn(edit.After))
}
