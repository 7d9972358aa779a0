package convert

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
	"wrought.dev/wrought/internal/tinkerbell"
)

// The Cluster API provider writes join secrets into a machine's user data, and
// leaves them there after a release. Only the field manager tells who wrote it.

// screenUserData leaves out the user data that a controller may have written.
func (c *converter) screenUserData(hardware source.Object) {
	for _, path := range source.UserDataFields {
		if hardware.Get(path...).Text() == "" {
			continue
		}
		if doubt := doubtAbout(hardware, path); doubt != "" {
			hardware.Take(path...)
			c.Note("left out " + strings.Join(path, ".") + ", which may hold join secrets: " + doubt)
		}
	}
}

// doubtAbout says why the user data at path is not known to be a person's, if so.
func doubtAbout(hardware source.Object, path []string) string {
	if tinkerbell.Claimed(claimOf(hardware)) {
		return "the machine is claimed"
	}
	if !hardware.WasStored() && !hasState(hardware) {
		return ""
	}
	doubt := "no field manager shows who wrote it; kubectl get prints them with --show-managed-fields"
	for _, owner := range hardware.UserDataOwners {
		if !slices.Equal(owner.Field, path) {
			continue
		}
		if doubt = ""; !delivery.IsAuthor(owner.Manager) || mayHaveTakenOver(owner.Manager, hardware) {
			return "its field manager is " + owner.Manager
		}
	}
	return doubt
}

// mayHaveTakenOver says whether a manager may own what it did not write. That is
// wrought-kept's job. Timoni takes over others' fields before it applies, and
// gives up those that Git lacks only once Wrought's rendering is stored.
func mayHaveTakenOver(manager string, hardware source.Object) bool {
	return manager == "wrought-kept" || manager == "timoni" && hardware.Get("metadata", "annotations", tinkerbell.Keys().Carried) == nil
}

func hasState(hardware source.Object) bool {
	marks := slices.Concat(hardware.Get("metadata", "labels").All(), hardware.Get("metadata", "annotations").All())
	return slices.ContainsFunc(marks, func(mark *tree.Node) bool { return tinkerbell.IsStateKey(mark.Key) })
}

// claimOf returns the parts of a Hardware that can show a claim.
func claimOf(hardware source.Object) *kube.Object {
	object := &kube.Object{}
	object.Labels, object.Annotations = texts(hardware.Get("metadata", "labels")), texts(hardware.Get("metadata", "annotations"))
	for _, finalizer := range hardware.Get("metadata", "finalizers").All() {
		object.Finalizers = append(object.Finalizers, finalizer.Text())
	}
	return object
}

func texts(fields *tree.Node) map[string]string {
	byKey := map[string]string{}
	for _, field := range fields.All() {
		byKey[field.Key] = field.Text()
	}
	return byKey
}
