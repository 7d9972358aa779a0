package convert

import (
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
	"wrought.dev/wrought/internal/tinkerbell"
)

const ownPrefix = "wrought.dev/"

var ownLabel = regexp.MustCompile(`^(app\.kubernetes\.io/(name|version|managed-by|part-of)$|(instance\.timoni\.sh|wrought\.dev)/)`)

// metadata converts the labels and annotations, and leaves out all state.
func (c *converter) metadata(hardware source.Object) {
	c.screenUserData(hardware)
	for _, path := range tinkerbell.StateFields() {
		if hardware.Take(path...).Bool() {
			c.Note("left out " + strings.Join(path, ".") + ", which is state")
		}
	}

	labels, annotations, keys := hardware.Get("metadata", "labels"), hardware.Get("metadata", "annotations"), tinkerbell.Keys()
	c.Model, c.Pool = labels.Take(ownPrefix+"model").Text(), labels.Take(delivery.PoolLabel).Text()
	c.PartOf = labels.Take("app.kubernetes.io/part-of").Text()
	c.attributes.Put(labels.Take(ownPrefix+"site"), "location", "site")
	c.attributes.Put(labels.Take(ownPrefix+"rack"), "location", "rack")
	if carried := annotations.Take(keys.Carried); carried != nil {
		if c.carried = source.Carried(carried); c.carried == nil {
			c.fault(carried, "metadata.annotations."+keys.Carried, "is not a spec as Wrought writes it, so what it carries is left out")
		}
	}
	c.instance.Put(annotations.Take(keys.Netboot), "netboot", "policy")
	annotations.Take(keys.Digest)

	leaveOutState(hardware, c.Note)
	c.Put(labels.Filled(), "labels")
	c.Put(annotations.Filled(), "annotations")
}

// leaveOutState removes from an object's metadata what controllers and tools wrote.
func leaveOutState(object source.Object, note func(string)) {
	for _, path := range [][]string{{"status"}, {"metadata", "finalizers"}, {"metadata", "ownerReferences"}} {
		if field := object.Get(path...); field.Bool() || field.Filled() != nil {
			note("left out " + strings.Join(path, ".") + ", which controllers write")
		}
	}
	leaveOutTracking(object, note)
	leaveOut(object, tinkerbell.IsStateKey, "which is state", note)
	leaveOut(object, func(key string) bool { return strings.HasPrefix(key, ownPrefix) }, "which Wrought sets", note)

	labels, annotations := object.Get("metadata", "labels"), object.Get("metadata", "annotations")
	for _, label := range slices.Clone(labels.All()) {
		if ownLabel.MatchString(label.Key) {
			note("left out the label " + labels.Take(label.Key).Key + ", which Wrought sets")
		}
	}
	for key, value := range delivery.Protection() {
		annotations.TakeIf(value, key)
	}
}

// leaveOutTracking removes the marks of the tool that applied an object.
func leaveOutTracking(object source.Object, note func(string)) {
	leaveOut(object, func(key string) bool { return delivery.IsTrackingMark(key) || key == source.LastApplied }, "by which another tool tracks the object", note)
}

// leaveOut removes the labels and annotations whose keys match.
func leaveOut(object source.Object, matches func(key string) bool, reason string, note func(string)) {
	for _, kind := range []string{"label", "annotation"} {
		marks := object.Get("metadata", kind+"s")
		for _, mark := range slices.Clone(marks.All()) {
			if matches(mark.Key) {
				note("left out the " + kind + " " + marks.Take(mark.Key).Key + ", " + reason)
			}
		}
	}
}

// differing returns the fields of own that shared lacks or has otherwise.
func differing(own, shared *tree.Node) *tree.Node {
	for _, field := range shared.All() {
		own.TakeIf(field.Value, field.Key)
	}
	return own.Filled()
}
