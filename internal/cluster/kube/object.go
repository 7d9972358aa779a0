// Package kube reads and writes the objects of a cluster, over client-go.
//
// It needs no discovery, and it leaves each object's spec as JSON until someone
// looks inside: a large fleet takes little memory, and most objects are found
// unchanged by comparing bytes.
package kube

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// Plural is the name of the kind in a URL.
func (k Kind) Plural() string {
	if k.Kind == Hardware.Kind {
		return "hardware"
	}
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind(k))
	return plural.Resource
}

// String is the name by which kubectl knows the kind.
func (k Kind) String() string {
	return schema.GroupResource{Group: k.Group, Resource: k.Plural()}.String()
}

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

func (r Ref) path() string {
	if r.Namespace == "" {
		return path.Join(r.Kind.root(), r.Kind.Plural(), r.Name)
	}
	return path.Join(r.Kind.root(), "namespaces", r.Namespace, r.Kind.Plural(), r.Name)
}

// Object is an object of any kind that Wrought renders. It is shared between
// goroutines, so change only a copy.
type Object struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Body              `json:",inline"`
	Status            json.RawMessage `json:"status,omitempty"`
}

// Body is what an object declares besides its metadata. RBAC's kinds have no spec.
type Body struct {
	Spec     json.RawMessage `json:"spec,omitempty"`
	Rules    json.RawMessage `json:"rules,omitempty"`
	RoleRef  json.RawMessage `json:"roleRef,omitempty"`
	Subjects json.RawMessage `json:"subjects,omitempty"`
}

// FromContent converts an unstructured object. Its keys end up sorted, as the
// server sorts a custom resource's.
func FromContent(content map[string]any) (*Object, error) {
	data, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	object := new(Object)
	return object, json.Unmarshal(data, object)
}

// Ref names the object.
func (o *Object) Ref() Ref {
	group, version, found := strings.Cut(o.APIVersion, "/")
	if !found {
		group, version = "", group
	}
	return Kind{Group: group, Version: version, Kind: o.Kind}.In(o.Namespace, o.Name)
}

// Decode reads the part of a spec or status that T has fields for. The server
// has checked its types, so what is absent or does not fit is left zero.
func Decode[T any](part json.RawMessage) T {
	var decoded T
	_ = json.Unmarshal(part, &decoded)
	return decoded
}

// CompareRefs orders objects by namespace, name and kind.
func CompareRefs(a, b Ref) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind.Group, b.Kind.Group), cmp.Compare(a.Kind.Kind, b.Kind.Kind))
}

// CompareAge puts the older object first.
func CompareAge(a, b *Object) int {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), CompareRefs(a.Ref(), b.Ref()))
}
