package testcluster

import (
	"net/http"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"
)

// The resources that make up a machine, and the CRD.
var (
	Hardware   = schema.GroupVersionResource{Group: "wrought.dev", Version: "v1beta1", Resource: "hardware"}
	Tinkerbell = schema.GroupVersionResource{Group: "tinkerbell.org", Version: "v1alpha1", Resource: "hardware"}
	BMC        = schema.GroupVersionResource{Group: "bmc.tinkerbell.org", Version: "v1alpha1", Resource: "machines"}
	CRD        = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
)

// Object is an object of any kind.
type Object = unstructured.Unstructured

// Namespace reads and writes the objects of one namespace. Any error fails the test.
type Namespace struct {
	Name   string
	tb     testing.TB
	client dynamic.Interface
}

// Namespace creates a namespace unless it exists. The empty name gives the
// objects that have none.
func (c *Cluster) Namespace(tb testing.TB, name string) Namespace {
	tb.Helper()
	config := rest.CopyConfig(c.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return patient{next} })
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		tb.Fatal(err)
	}
	if c.Full && name != "" {
		object := &Object{Object: map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name}}}
		_, err := client.Resource(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}).Create(tb.Context(), object, metav1.CreateOptions{})
		if err != nil && !apierrors.IsAlreadyExists(err) {
			tb.Fatal(err)
		}
	}
	return Namespace{name, tb, client}
}

// Client is the dynamic client of a resource.
func (n Namespace) Client(resource schema.GroupVersionResource) dynamic.ResourceInterface {
	return n.client.Resource(resource).Namespace(n.Name)
}

func (n Namespace) check(err error) {
	n.tb.Helper()
	if err != nil {
		n.tb.Fatal(err)
	}
}

// Get returns an object, or nil if there is none.
func (n Namespace) Get(resource schema.GroupVersionResource, name string) *Object {
	n.tb.Helper()
	object, err := n.Client(resource).Get(n.tb.Context(), name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	n.check(err)
	return object
}

// List returns all objects of a resource.
func (n Namespace) List(resource schema.GroupVersionResource) []Object {
	n.tb.Helper()
	list, err := n.Client(resource).List(n.tb.Context(), metav1.ListOptions{})
	n.check(err)
	return list.Items
}

// Create creates an object from YAML, as the given field manager.
func (n Namespace) Create(resource schema.GroupVersionResource, manager, text string) {
	n.tb.Helper()
	var object Object
	n.check(yaml.Unmarshal([]byte(text), &object))
	_, err := n.Client(resource).Create(n.tb.Context(), &object, metav1.CreateOptions{FieldManager: manager})
	n.check(err)
}

// Update reads, edits and writes back a whole object, as controllers do.
func (n Namespace) Update(resource schema.GroupVersionResource, name, manager string, edit func(*Object), subresource ...string) {
	n.tb.Helper()
	n.check(retry.RetryOnConflict(wait.Backoff{Steps: 3000, Duration: 10 * time.Millisecond}, func() error {
		object, err := n.Client(resource).Get(n.tb.Context(), name, metav1.GetOptions{})
		if err == nil {
			edit(object)
			_, err = n.Client(resource).Update(n.tb.Context(), object, metav1.UpdateOptions{FieldManager: manager}, subresource...)
		}
		return err
	}))
}

// SetStatus replaces an object's status with YAML.
func (n Namespace) SetStatus(resource schema.GroupVersionResource, name, manager, text string) {
	n.tb.Helper()
	var status any
	n.check(yaml.Unmarshal([]byte(text), &status))
	n.Update(resource, name, manager, func(o *Object) { o.Object["status"] = status }, "status")
}

// Delete asks for an object's deletion.
func (n Namespace) Delete(resource schema.GroupVersionResource, name string) {
	n.tb.Helper()
	n.check(n.Client(resource).Delete(n.tb.Context(), name, metav1.DeleteOptions{}))
}

// Field returns the value at a path of keys and list indexes, or nil.
func Field(object *Object, path ...any) any {
	if object == nil {
		return nil
	}
	var value any = object.Object
	for _, step := range path {
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		switch index, isIndex := step.(int); {
		case !isIndex:
			value = fields[step.(string)]
		case index < len(items):
			value = items[index]
		default:
			return nil
		}
	}
	return value
}

// Set sets the field at a path of keys, and makes the structs on the way.
func Set(object *Object, value any, path ...string) {
	if err := unstructured.SetNestedField(object.Object, value, path...); err != nil {
		panic(err)
	}
}
