package kube

import (
	"cmp"
	"path"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"wrought.dev/wrought/schemas"
)

// Kind is a type of object, in one version.
type Kind schema.GroupVersionKind

// Wrought's own kind, and that of its definition.
var (
	Hardware = Kind(schemas.GroupVersion.WithKind("Hardware"))
	CRD      = Kind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}
)

// APIVersion is the kind's group and version, as objects spell them.
func (k Kind) APIVersion() string {
	return schema.GroupVersionKind(k).GroupVersion().String()
}

// Resource is the kind as URLs name it. A RESTMapper could not say that of a kind
// whose CRD is yet to be installed, which plans and messages name too.
func (k Kind) Resource() schema.GroupVersionResource {
	plural, singular := meta.UnsafeGuessKindToResource(schema.GroupVersionKind(k))
	if k.Kind == Hardware.Kind {
		return singular
	}
	return plural
}

// String is the name by which kubectl knows the kind.
func (k Kind) String() string { return k.Resource().GroupResource().String() }

func (k Kind) root() string {
	if k.Group == "" {
		return path.Join("/api", k.Version)
	}
	return path.Join("/apis", k.Group, k.Version)
}

// In names an object of the kind. The namespace is empty if it has none.
func (k Kind) In(namespace, name string) Ref {
	return Ref{Kind: k, Namespace: namespace, Name: name}
}

// Ref names an object.
type Ref struct {
	Kind            Kind
	Namespace, Name string
}

// String is the object's name as kubectl takes it.
func (r Ref) String() string {
	return r.Kind.String() + "/" + r.Name
}

// CompareRefs orders objects by namespace, name and kind.
func CompareRefs(a, b Ref) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind.Group, b.Kind.Group), cmp.Compare(a.Kind.Kind, b.Kind.Kind))
}
