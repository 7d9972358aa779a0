package source

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// LastApplied is where kubectl keeps a copy of the object, secrets included.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// UserDataFields are the paths at which a Hardware holds user data.
var UserDataFields = [][]string{{"spec", "userData"}, {"spec", "metadata", "instance", "userdata"}}

// Owner is a field manager that owns user data.
type Owner struct {
	Manager string
	// Field is one of UserDataFields.
	Field []string
}

// WasStored says whether the object shows that it comes from a cluster.
func (o Object) WasStored() bool {
	setByServer := []string{"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "selfLink", "managedFields", "ownerReferences"}
	return o.Get("status").Bool() || o.Get("metadata", "annotations", LastApplied) != nil ||
		slices.ContainsFunc(setByServer, func(key string) bool { return o.Get("metadata", key).Bool() })
}

// userDataOwners reads a Hardware's managed fields.
func (w *walker) userDataOwners(hardware *yaml.Node) (owners []Owner) {
	for _, entry := range w.field(w.field(hardware, "metadata"), "managedFields").Content {
		for _, path := range UserDataFields {
			owned := w.field(entry, "fieldsV1")
			for _, key := range path {
				owned = w.field(owned, "f:"+key)
			}
			if owned.Kind != 0 {
				owners = append(owners, Owner{w.field(entry, "manager").Value, path})
			}
		}
	}
	return owners
}
