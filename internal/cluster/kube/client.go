package kube

import (
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const pageSize = "500"

// Client talks to one API server. It retries what may pass; see Transient.
type Client struct {
	rest *rest.RESTClient
	host string
	// reached is set by the first reply. Before it, a dead server is a wrong
	// address; after it, a restart.
	reached atomic.Bool
}

// New returns a client. It sends nothing yet.
func New(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, err
	}
	return &Client{rest: client, host: config.Host}, nil
}

func read[T any](ctx context.Context, c *Client, path string, params map[string]string) (*T, error) {
	data, err := c.do(ctx, func() *rest.Request {
		request := c.rest.Get().AbsPath(path)
		for name, value := range params {
			if value != "" {
				request.Param(name, value)
			}
		}
		return request
	})
	if err != nil {
		return nil, err
	}
	decoded := new(T)
	return decoded, json.Unmarshal(data, decoded)
}

// Version returns the server's version, such as v1.34.3.
func (c *Client) Version(ctx context.Context) (string, error) {
	info, err := read[version.Info](ctx, c, "/version", nil)
	if err != nil {
		return "", err
	}
	return info.GitVersion, nil
}

// Serves reports whether the server has the kind.
func (c *Client) Serves(ctx context.Context, kind Kind) (bool, error) {
	list, err := read[metav1.APIResourceList](ctx, c, kind.root(), nil)
	if err != nil {
		return false, ignoreNotFound(err)
	}
	return slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == kind.Plural() }), nil
}

// Find returns a kind in the best version that the server has it in, or nil.
func (c *Client) Find(ctx context.Context, group, name string) (*Kind, error) {
	served, err := read[metav1.APIGroup](ctx, c, "/apis/"+group, nil)
	if err != nil {
		return nil, ignoreNotFound(err)
	}
	for _, version := range served.Versions {
		kind := Kind{Group: group, Version: version.Version, Kind: name}
		if found, err := c.Serves(ctx, kind); found || err != nil {
			return &kind, err
		}
	}
	return nil, nil
}

// Get returns an object, or nil if there is none.
func (c *Client) Get(ctx context.Context, ref Ref) (*Object, error) {
	object, err := read[Object](ctx, c, ref.path(), nil)
	return object, ignoreNotFound(err)
}

// List returns the objects that a label selector matches, in a namespace or,
// without one, in all. A kind that is not served gives a NotFound error.
func (c *Client) List(ctx context.Context, kind Kind, namespace, selector string) ([]*Object, error) {
	type page struct {
		metav1.ListMeta `json:"metadata"`
		Items           []*Object `json:"items"`
	}
	var objects []*Object
	params := map[string]string{"limit": pageSize, "labelSelector": selector}
	for {
		list, err := read[page](ctx, c, kind.In(namespace, "").path(), params)
		if err != nil {
			return nil, err
		}
		for _, object := range list.Items {
			// Lists of built-in kinds leave these out.
			object.APIVersion, object.Kind = kind.APIVersion(), kind.Kind
		}
		objects = append(objects, list.Items...)
		if params["continue"] = list.Continue; list.Continue == "" {
			return objects, nil
		}
	}
}

// SetMetadata replaces one field of the metadata, unless the object has changed
// since it was read.
func (c *Client) SetMetadata(ctx context.Context, object *Object, manager, field string, value any) (*Object, error) {
	return c.Set(ctx, object, manager, map[string]any{"/metadata/" + field: value})
}

// Set replaces the fields at some JSON pointers, unless the object has changed since
// it was read.
func (c *Client) Set(ctx context.Context, object *Object, manager string, fields map[string]any) (*Object, error) {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	patch := []operation{{"replace", "/metadata/resourceVersion", object.ResourceVersion}}
	for pointer, value := range fields {
		patch = append(patch, operation{"add", pointer, value})
	}
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	return c.write(ctx, func() *rest.Request {
		return c.rest.Patch(types.JSONPatchType).AbsPath(object.Ref().path()).Body(body).Param("fieldManager", manager)
	})
}

// SetStatus replaces the status, unless the object has changed since it was read.
// An update is less work for the server than a patch. It must hold the whole object:
// the server stores only the status, but takes labels that it lacks from their owners.
func (c *Client) SetStatus(ctx context.Context, object *Object, manager string, status any) (_ *Object, err error) {
	updated := *object
	updated.ManagedFields = nil // the server then keeps its own
	if updated.Status, err = json.Marshal(status); err != nil {
		return nil, err
	}
	body, err := json.Marshal(&updated)
	if err != nil {
		return nil, err
	}
	return c.write(ctx, func() *rest.Request {
		return c.rest.Put().AbsPath(object.Ref().path(), "status").SetHeader("Content-Type", "application/json").Body(body).
			Param("fieldManager", manager).Param("fieldValidation", metav1.FieldValidationIgnore)
	})
}

func (c *Client) write(ctx context.Context, request func() *rest.Request) (*Object, error) {
	data, err := c.do(ctx, request)
	if err != nil {
		return nil, err
	}
	written := new(Object)
	return written, json.Unmarshal(data, written)
}

// Delete deletes an object, unless it has changed since it was read.
func (c *Client) Delete(ctx context.Context, object *Object) error {
	body, err := json.Marshal(metav1.DeleteOptions{
		Preconditions:     &metav1.Preconditions{UID: &object.UID, ResourceVersion: &object.ResourceVersion},
		PropagationPolicy: new(metav1.DeletePropagationBackground),
	})
	if err != nil {
		return err
	}
	_, err = c.do(ctx, func() *rest.Request {
		return c.rest.Delete().AbsPath(object.Ref().path()).SetHeader("Content-Type", "application/json").Body(body)
	})
	return ignoreNotFound(err)
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
