package manifests

import (
	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
)

// metadata converts the labels and annotations, and leaves out all state.
func (c *converter) metadata(h hardware) {
	c.screenUserData(h)
	c.Put(h.Take("metadata", "annotations", tinkerbell.Keys().OutOfService), "outOfService")
	for _, path := range tinkerbell.StateFields() {
		if h.Take(path...).Bool() {
			c.Note("left out " + finding.Path(path).String() + ", which is state")
		}
	}
	for _, path := range []finding.Path{{"status"}, {"metadata", "finalizers"}, {"metadata", "ownerReferences"}} {
		if field := h.Get(path...); field.Bool() || field.Filled() != nil {
			c.Note("left out " + path.String() + ", which controllers write")
		}
	}

	annotations, keys := h.Get("metadata", "annotations"), tinkerbell.Keys()
	if carried := annotations.Take(keys.Carried); carried != nil {
		if c.carried = readCarried(carried); c.carried == nil {
			c.Reportf(carried, finding.Path{"metadata", "annotations", keys.Carried}, finding.InvalidValue, "is not a spec as Wrought writes it, so what it carries is left out")
		}
	}
	c.Instance.Put(annotations.Take(keys.Netboot), "netboot", "policy")
	annotations.Take(keys.Digest)
	annotations.Take(keys.NetworkConfig)
	c.SetMetadata(h.Get("metadata"))
}

// differing returns the fields of own that shared lacks or has otherwise.
func differing(own, shared *document.Node) *document.Node {
	for _, field := range shared.All() {
		own.TakeEqual(field, field.Key)
	}
	return own.Filled()
}
