package inventory

import (
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/tinkerbell"
)

// LastApplied is where kubectl keeps a copy of an object, secrets included.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

const ownPrefix = "wrought.dev/"

var ownLabel = regexp.MustCompile(`^(app\.kubernetes\.io/(name|version|managed-by|part-of)$|(instance\.timoni\.sh|wrought\.dev)/)`)

// SetMetadata gives the machine the labels and annotations in metadata. The labels
// that Wrought renders from other fields go back to those.
func (d *Draft) SetMetadata(metadata *document.Node) {
	labels := metadata.Get("labels")
	d.Model, d.Pool = labels.Take(ownPrefix+"model").Text(), labels.Take(delivery.PoolLabel).Text()
	d.PartOf = labels.Take("app.kubernetes.io/part-of").Text()
	d.Attributes.Put(labels.Take(ownPrefix+"site"), "location", "site")
	d.Attributes.Put(labels.Take(ownPrefix+"rack"), "location", "rack")

	LeaveOutMarks(metadata, d.Note)
	d.Put(labels.Filled(), "labels")
	d.Put(metadata.Get("annotations").Filled(), "annotations")
}

// LeaveOutMarks removes the labels and annotations that controllers and tools write.
func LeaveOutMarks(metadata *document.Node, note func(string)) {
	leaveOutTracking(metadata, note)
	leaveOut(metadata, tinkerbell.IsStateKey, "which is state", note)
	leaveOut(metadata, func(key string) bool { return strings.HasPrefix(key, ownPrefix) }, "which Wrought sets", note)

	for _, label := range slices.Clone(metadata.Get("labels").All()) {
		if ownLabel.MatchString(label.Key) {
			note("left out the label " + metadata.Take("labels", label.Key).Key + ", which Wrought sets")
		}
	}
	for key, value := range delivery.Protection() {
		metadata.TakeText(value, "annotations", key)
	}
}

// leaveOutTracking removes the marks of the tool that applied an object.
func leaveOutTracking(metadata *document.Node, note func(string)) {
	leaveOut(metadata, func(key string) bool { return delivery.IsTrackingMark(key) || key == LastApplied }, "by which another tool tracks the object", note)
}

// leaveOut removes the labels and annotations whose keys match.
func leaveOut(metadata *document.Node, matches func(key string) bool, reason string, note func(string)) {
	for _, kind := range []string{"label", "annotation"} {
		marks := metadata.Get(kind + "s")
		for _, mark := range slices.Clone(marks.All()) {
			if matches(mark.Key) {
				note("left out the " + kind + " " + marks.Take(mark.Key).Key + ", " + reason)
			}
		}
	}
}
