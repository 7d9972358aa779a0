package manifests

import (
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// userDataFields are the paths at which a Hardware holds user data.
var userDataFields = []finding.Path{{"spec", "userData"}, {"spec", "metadata", "instance", "userdata"}}

// owner is a field manager that owns one of userDataFields.
type owner struct {
	manager string
	field   finding.Path
}

// userDataOwners reads a Hardware's managed fields.
func userDataOwners(hardware *document.Node) (owners []owner) {
	for _, entry := range hardware.Get("metadata", "managedFields").All() {
		for _, path := range userDataFields {
			owned := entry.Get("fieldsV1")
			for _, key := range path {
				owned = owned.Get("f:" + key)
			}
			if owned != nil {
				owners = append(owners, owner{entry.Get("manager").Typed(), path})
			}
		}
	}
	return owners
}

// wasStored says whether the object shows that it comes from a cluster.
func (h hardware) wasStored() bool {
	setByServer := []string{"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "selfLink", "managedFields", "ownerReferences"}
	return h.Get("status").Bool() || h.Get("metadata", "annotations", inventory.LastApplied) != nil ||
		slices.ContainsFunc(setByServer, func(key string) bool { return h.Get("metadata", key).Bool() })
}
