package write

import (
	"maps"
	"reflect"
	"slices"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Change is one field that an edit sets or removes.
type Change struct {
	// Field is the path from the object's root, such as spec.disks[0].device.
	Field string
	// Old and New are a scalar, a list of them or an empty struct; nil is absent.
	Old, New any

	path fieldpath.Path
}

// Empty reports whether both sides are absent, zero or empty. Controllers drop such
// values when they write an object back.
func (c Change) Empty() bool {
	empty := func(value any) bool {
		fields, isStruct := value.(tree)
		return value == nil || isStruct && len(fields) == 0 || isZero(value)
	}
	return empty(c.Old) && empty(c.New)
}

// Annotation is the key of the annotation that changes, or empty.
func (c Change) Annotation() string {
	if fieldName(c.path, 1) != "annotations" {
		return ""
	}
	return metadataKey(c.path)
}

// Path is Field as names, with an empty one for each step into a list.
func (c Change) Path() []string { return namesOf(c.path) }

// OnlyTracks reports whether the change drops a delivery tool's own bookkeeping.
func (c Change) OnlyTracks() bool {
	return c.New == nil && (delivery.IsTrackingMark(metadataKey(c.path)) || c.path.Equals(lastAppliedPath))
}

// scope is who owns the fields below some point of an object.
type scope struct {
	ours, others *fieldpath.Set
}

// whole is the scope inside a value that an apply replaces in one piece.
var whole = scope{}

// into descends one step. owned says that nobody but us owns the value itself.
func (s scope) into(step fieldpath.PathElement) (below scope, owned bool) {
	if s == whole {
		return whole, true
	}
	below = scope{s.ours.WithPrefix(step), s.others.WithPrefix(step)}
	return below, s.ours.Members.Has(step) && !s.others.Members.Has(step)
}

// parts are the steps to the fields and list items that have owners.
func (s scope) parts() (steps fieldpath.PathElementSet) {
	if s != whole {
		for _, set := range []*fieldpath.Set{s.ours, s.others} {
			set.Members.Iterate(steps.Insert)
			set.Children.Iterate(steps.Insert)
		}
	}
	return steps
}

func (s scope) undivided() bool {
	return s == whole || s.ours.Empty() && s.others.Empty()
}

// differ predicts a server-side apply.
type differ struct {
	state tinkerbell.State
	// defaults is set for the kinds whose structs the server fills in. In a machine's
	// objects, a struct whose fields have no owners is owned as a whole.
	defaults bool
	changes  []Change
}

// merge returns what applying want makes of have, and notes the changes.
func (d *differ) merge(path fieldpath.Path, want, have any, s scope) any {
	wantTree, wantsTree := want.(tree)
	haveTree, hasTree := have.(tree)
	wantList, _ := want.([]any)
	haveList, _ := have.([]any)
	switch {
	case len(wantTree)+len(haveTree) > 0 && (wantsTree || want == nil) && (hasTree || have == nil):
		return d.mergeFields(path, wantTree, haveTree, s)
	case len(haveList) > 0 && !s.undivided():
		return d.mergeItems(path, wantList, haveList, s)
	case slices.ContainsFunc(slices.Concat(wantList, haveList), isTree):
		for i := range max(len(wantList), len(haveList)) {
			d.merge(append(path, fieldpath.PathElement{Index: &i}), item(wantList, i), item(haveList, i), whole)
		}
	case !d.same(path, want, have):
		d.changes = append(d.changes, Change{Field: pathName(path), Old: have, New: want, path: path.Copy()})
	}
	return want
}

func (d *differ) mergeFields(path fieldpath.Path, want, have tree, s scope) any {
	merged := tree{}
	names := slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(have))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		step := fieldpath.PathElement{FieldName: &name}
		if value := d.mergePart(path, step, want[name], have[name], s); value != nil {
			merged[name] = value
		}
	}
	if want == nil && len(merged) == 0 {
		return nil
	}
	return merged
}

// mergeItems merges a list whose items have owners of their own.
func (d *differ) mergeItems(path fieldpath.Path, want, have []any, s scope) any {
	var merged []any
	steps := s.parts()
	for step := range steps.All() {
		if value := d.mergePart(path, step, child(want, step), child(have, step), s); value != nil {
			merged = append(merged, value)
		}
	}
	for i, added := range want {
		if !slices.ContainsFunc(slices.Collect(steps.All()), func(step fieldpath.PathElement) bool { return selects(step, added) }) {
			merged = append(merged, d.merge(append(path, fieldpath.PathElement{Index: &i}), added, nil, whole))
		}
	}
	return merged
}

func (d *differ) mergePart(path fieldpath.Path, step fieldpath.PathElement, want, have any, s scope) any {
	below, owned := s.into(step)
	wanted, _ := want.(tree)
	replaced := below.undivided() && len(wanted) > 0
	// A map's entry goes with its owner, and takes others' fields in it along. A struct
	// in which nobody owns a field has only the server's defaults, and keeps them.
	inner, _ := have.(tree)
	removed := want == nil && (len(inner) == 0 || !below.undivided() || !d.defaults)
	if owned && (replaced || removed) {
		below = whole
	}
	if want == nil && !owned && below.undivided() {
		// It is another's, or nobody's: a default that the server filled in.
		return have
	}
	return d.merge(append(path, step), want, have, below)
}

func (d *differ) same(path fieldpath.Path, want, have any) bool {
	if want != nil && have != nil {
		return reflect.DeepEqual(want, have)
	}
	present := want
	if present == nil {
		present = have
	}
	return present == nil || isZero(present) && d.state.DropsZero(namesOf(path))
}

// isZero is false for an empty struct, whose presence can have a meaning.
func isZero(value any) bool {
	list, isList := value.([]any)
	return isList && len(list) == 0 || reflect.ValueOf(value).IsZero()
}

func isTree(value any) bool {
	_, is := value.(tree)
	return is
}

// DecodeTree reads a JSON object for Compare. Anything else gives an empty one.
func DecodeTree(data []byte) (decoded map[string]any) {
	_ = kjson.UnmarshalCaseSensitivePreserveInts(data, &decoded)
	return decoded
}

// Compare lists the fields in which two JSON documents differ.
func Compare(before, after map[string]any) []Change {
	var d differ
	d.merge(nil, after, before, whole)
	return d.changes
}

// CompareObjects lists the labels, annotations and fields of the spec in which two objects differ.
func CompareObjects(before, after *kube.Object) []Change {
	// Both came from JSON.
	old, _ := declared(before)
	next, _ := declared(after)
	return Compare(old, next)
}
