package kube

import (
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const pageSize = "500"

// Client talks to one API server. It retries what may pass; see Transient.
type Client struct {
	rest      rest.Interface
	dynamic   dynamic.Interface
	discovery *discovery.DiscoveryClient
	host      string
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
	return &Client{rest: client, dynamic: dynamic.New(client), discovery: discovery.NewDiscoveryClient(client), host: config.Host}, nil
}

// object sends a request about one object, and returns the object in the reply.
func (c *Client) object(ctx context.Context, ref Ref, send func(dynamic.ResourceInterface) (*unstructured.Unstructured, error)) (*Object, error) {
	reply, err := retry(ctx, c, func() (*unstructured.Unstructured, error) {
		return send(c.dynamic.Resource(ref.Kind.Resource()).Namespace(ref.Namespace))
	})
	if reply == nil {
		return nil, err
	}
	return FromContent(reply.Object)
}

// Version returns the server's version, such as v1.34.3.
func (c *Client) Version(ctx context.Context) (string, error) {
	info, err := retry(ctx, c, func() (*version.Info, error) { return c.discovery.ServerVersionWithContext(ctx) })
	if err != nil {
		return "", err
	}
	return info.GitVersion, nil
}

// Serves reports whether the server has the kind.
func (c *Client) Serves(ctx context.Context, kind Kind) (bool, error) {
	list, err := retry(ctx, c, func() (*metav1.APIResourceList, error) {
		return c.discovery.ServerResourcesForGroupVersionWithContext(ctx, kind.APIVersion())
	})
	if err != nil {
		return false, ignoreNotFound(err)
	}
	return slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == kind.Resource().Resource }), nil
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
	object, err := c.get(ctx, ref)
	return object, ignoreNotFound(err)
}

func (c *Client) get(ctx context.Context, ref Ref) (*Object, error) {
	return c.object(ctx, ref, func(resource dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return resource.Get(ctx, ref.Name, metav1.GetOptions{})
	})
}

// List returns the objects that a label selector matches, in a namespace or,
// without one, in all. A kind that is not served gives a NotFound error.
//
// The dynamic client, which decodes every field, takes 3.7 times the CPU time for this.
func (c *Client) List(ctx context.Context, kind Kind, namespace, selector string) ([]*Object, error) {
	path := kind.root() + "/" + kind.Resource().Resource
	if namespace != "" {
		path = kind.root() + "/namespaces/" + namespace + "/" + kind.Resource().Resource
	}
	var objects []*Object
	params := map[string]string{"limit": pageSize, "labelSelector": selector}
	for {
		list, err := read[List](ctx, c, path, params)
		if err != nil {
			return nil, err
		}
		for i := range list.Items {
			// Lists of built-in kinds leave these out.
			list.Items[i].APIVersion, list.Items[i].Kind = kind.APIVersion(), kind.Kind
			objects = append(objects, &list.Items[i])
		}
		if params["continue"] = list.Continue; list.Continue == "" {
			return objects, nil
		}
	}
}

func read[T any](ctx context.Context, c *Client, path string, params map[string]string) (*T, error) {
	data, err := retry(ctx, c, func() ([]byte, error) {
		request := c.rest.Get().AbsPath(path)
		for name, value := range params {
			if value != "" {
				request.Param(name, value)
			}
		}
		result := request.Do(ctx)
		data, _ := result.Raw()
		return data, result.Error()
	})
	if err != nil {
		return nil, err
	}
	decoded := new(T)
	return decoded, json.Unmarshal(data, decoded)
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
