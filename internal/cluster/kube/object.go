// Package kube reads and writes the objects of a cluster, over client-go.
//
// An object's spec stays JSON until someone looks inside. A large fleet then takes
// little memory, and most objects are found unchanged by comparing bytes.
package kube

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Object is an object of any kind. It is shared between goroutines, so change only a copy.
type Object struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec, Status json.RawMessage
	// Other has every other top-level field, such as a Role's rules or a Secret's data.
	Other map[string]json.RawMessage
}

// UnmarshalJSON keeps every field.
func (o *Object) UnmarshalJSON(data []byte) (err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*o = Object{Spec: fields["spec"], Status: fields["status"]}
	o.APIVersion, o.Kind = Decode[string](fields["apiVersion"]), Decode[string](fields["kind"])
	if metadata := fields["metadata"]; metadata != nil {
		err = json.Unmarshal(metadata, &o.ObjectMeta)
	}
	for _, known := range []string{"apiVersion", "kind", "metadata", "spec", "status"} {
		delete(fields, known)
	}
	if len(fields) > 0 {
		o.Other = fields
	}
	return err
}

// MarshalJSON is the reverse of UnmarshalJSON.
func (o *Object) MarshalJSON() ([]byte, error) {
	fields := map[string]any{"apiVersion": o.APIVersion, "kind": o.Kind, "metadata": &o.ObjectMeta}
	parts := map[string]json.RawMessage{"spec": o.Spec, "status": o.Status}
	maps.Copy(parts, o.Other)
	for name, part := range parts {
		if len(part) > 0 {
			fields[name] = part
		}
	}
	return json.Marshal(fields)
}

// DeepCopyObject shares the JSON, which never changes.
func (o *Object) DeepCopyObject() runtime.Object {
	clone := *o
	o.DeepCopyInto(&clone.ObjectMeta)
	return &clone
}

// List is a page of objects.
type List struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Object `json:"items"`
}

// DeepCopyObject copies each item.
func (l *List) DeepCopyObject() runtime.Object {
	clone := *l
	clone.Items = slices.Clone(l.Items)
	for i := range l.Items {
		l.Items[i].DeepCopyInto(&clone.Items[i].ObjectMeta)
	}
	return &clone
}

// FromContent converts an unstructured object. Its keys end up sorted, as the
// server sorts a custom resource's.
func FromContent(content map[string]any) (*Object, error) {
	data, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	object := new(Object)
	return object, object.UnmarshalJSON(data)
}

// Ref names the object.
func (o *Object) Ref() Ref {
	return Kind(o.GroupVersionKind()).In(o.Namespace, o.Name)
}

// Decode reads the part of a spec or status that T has fields for. The server
// has checked its types, so what is absent or does not fit is left zero.
func Decode[T any](part json.RawMessage) T {
	var decoded T
	_ = json.Unmarshal(part, &decoded)
	return decoded
}

// CompareAge puts the older object first.
func CompareAge(a, b *Object) int {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), CompareRefs(a.Ref(), b.Ref()))
}
