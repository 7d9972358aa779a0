package kube

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

var namespaces = Kind{Version: "v1", Kind: "Namespace"}

// refusal is how the server words the lack of a permission, as opposed to an
// admission controller's objection to one object.
var refusal = regexp.MustCompile(`User ".*?" cannot \w+ resource .*`)

// MissingPermission returns the permission whose lack caused err, or nil. The
// result reads the same for every object of a kind.
func MissingPermission(err error) error {
	if !apierrors.IsForbidden(err) || !refusal.MatchString(err.Error()) {
		return nil
	}
	return fmt.Errorf("a permission is missing: %s", refusal.FindString(err.Error()))
}

// MissingNamespace returns the namespace whose lack caused err, or nil.
func MissingNamespace(err error) error {
	status, replied := errors.AsType[*apierrors.StatusError](err)
	if !replied || !apierrors.IsNotFound(err) || status.ErrStatus.Details == nil || status.ErrStatus.Details.Kind != namespaces.String() {
		return nil
	}
	return fmt.Errorf("the namespace %s does not exist: create it with `kubectl create namespace %[1]s`", status.ErrStatus.Details.Name)
}

// CheckNamespace fails only if the server says that the namespace does not exist.
func (c *Client) CheckNamespace(ctx context.Context, name string) error {
	_, err := c.get(ctx, namespaces.In("", name))
	return MissingNamespace(err)
}

// ListReadable lists a kind in the namespace home, and in every other that the
// user may read. It reports whether that was all of them.
func (c *Client) ListReadable(ctx context.Context, kind Kind, home string) (objects []*Object, all bool, err error) {
	if objects, err = c.List(ctx, kind, "", ""); !apierrors.IsForbidden(err) {
		return objects, true, err
	}
	if objects, err = c.List(ctx, kind, home, ""); err != nil {
		return nil, false, err
	}
	others, err := c.List(ctx, namespaces, "", "")
	if err != nil && !apierrors.IsForbidden(err) {
		return nil, false, err
	}

	var mutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, other := range slices.DeleteFunc(others, func(o *Object) bool { return o.Name == home }) {
		group.Go(func() error {
			more, err := c.List(ctx, kind, other.Name, "")
			if apierrors.IsForbidden(err) {
				return nil
			}
			mutex.Lock()
			defer mutex.Unlock()
			objects = append(objects, more...)
			return err
		})
	}
	err = group.Wait()
	return objects, false, err
}
