package inventory

import (
	"cmp"
	"slices"

	"wrought.dev/wrought/internal/document"
)

// Object is a Kubernetes object.
type Object struct {
	*document.Node
	// UnusedNote is noted if the object is in an Index and no machine takes it.
	UnusedNote string
}

// Name is the object's name.
func (o Object) Name() string { return o.Get("metadata", "name").Text() }

// Namespace is the object's namespace, if it has one.
func (o Object) Namespace() string { return o.Get("metadata", "namespace").Text() }

// Index holds objects by name, in the order of the sources.
type Index map[string][]Object

// Add adds an object.
func (x Index) Add(object Object) { x[object.Name()] = append(x[object.Name()], object) }

// Take returns an object once. One without a namespace is in any.
func (x Index) Take(namespace, name string) (Object, bool) {
	named := x[name]
	i := slices.IndexFunc(named, func(o Object) bool { return namespace == "" || cmp.Or(o.Namespace(), namespace) == namespace })
	if i < 0 {
		return Object{}, false
	}
	taken := named[i]
	x[name] = slices.Delete(named, i, i+1)
	return taken, true
}

func (x Index) merge(other Index) {
	for name, objects := range other {
		x[name] = append(x[name], objects...)
	}
}

func (x Index) unused() (notes []string) {
	for _, objects := range x {
		for _, object := range objects {
			notes = append(notes, object.UnusedNote)
		}
	}
	return notes
}

// AddSecret adds a Secret, which is written out only if a BMC uses it.
func (inv *Inventory) AddSecret(secret *document.Node) {
	inv.Secrets.Add(Object{Node: secret, UnusedNote: "skipped a Secret that no BMC uses"})
}

// UseSecret makes a Secret one of the fleet's, if the sources have it.
func (d *Draft) UseSecret(namespace, name string) {
	if secret, ok := d.Secrets.Take(namespace, name); ok {
		leaveOutTracking(secret.Get("metadata"), func(string) {})
		d.fleet.Secrets = append(d.fleet.Secrets, secret)
	}
}
