package manifests

import (
	"slices"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
)

// The Cluster API provider writes join secrets into a machine's user data, and
// leaves them there after a release. Only the field manager tells who wrote it.

// screenUserData leaves out the user data that a controller may have written.
func (c *converter) screenUserData(h hardware) {
	for _, path := range userDataFields {
		if h.Get(path...).Text() == "" {
			continue
		}
		if doubt := doubtAbout(h, path); doubt != "" {
			h.Take(path...)
			c.Note("left out " + path.String() + ", which may hold join secrets: " + doubt)
		}
	}
}

// doubtAbout says why the user data at path is not known to be a person's, if so.
func doubtAbout(h hardware, path finding.Path) string {
	if tinkerbell.Claimed(claimOf(h)) {
		return "the machine is claimed"
	}
	if !h.wasStored() && !hasState(h) {
		return ""
	}
	doubt := "no field manager shows who wrote it; kubectl get prints them with --show-managed-fields"
	for _, owner := range h.userDataOwners {
		if !slices.Equal(owner.field, path) {
			continue
		}
		if doubt = ""; !delivery.IsAuthor(owner.manager) || mayHaveTakenOver(owner.manager, h) {
			return "its field manager is " + owner.manager
		}
	}
	return doubt
}

// mayHaveTakenOver says whether a manager may own what it did not write. That is
// wrought-kept's job. Timoni takes over others' fields before it applies, and
// gives up those that Git lacks only once Wrought's rendering is stored.
func mayHaveTakenOver(manager string, h hardware) bool {
	return manager == "wrought-kept" || manager == "timoni" && h.Get("metadata", "annotations", tinkerbell.Keys().Carried) == nil
}

func hasState(h hardware) bool {
	marks := slices.Concat(h.Get("metadata", "labels").All(), h.Get("metadata", "annotations").All())
	return slices.ContainsFunc(marks, func(mark *document.Node) bool { return tinkerbell.IsStateKey(mark.Key) })
}

// claimOf returns the parts of a Hardware that can show a claim.
func claimOf(h hardware) *kube.Object {
	object := &kube.Object{}
	object.Labels, object.Annotations = texts(h.Get("metadata", "labels")), texts(h.Get("metadata", "annotations"))
	for _, finalizer := range h.Get("metadata", "finalizers").All() {
		object.Finalizers = append(object.Finalizers, finalizer.Text())
	}
	return object
}

func texts(fields *document.Node) map[string]string {
	byKey := map[string]string{}
	for _, field := range fields.All() {
		byKey[field.Key] = field.Text()
	}
	return byKey
}
