package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// readoption is ample time for a running controller to take an object back.
const readoption = time.Second

// Detach removes the controller's marks and finalizers, in a namespace
// or in all, and returns from how many objects. Deleting Wrought Hardware or its
// CRD then leaves Tinkerbell's objects alone.
func Detach(ctx context.Context, client *kube.Client, namespace string) (int, error) {
	count := 0
	// Finalizers go last: until then they keep a deleted owner from taking its objects along.
	for _, kind := range []kube.Kind{tinkerbell.Hardware, tinkerbell.BMC, kube.Hardware} {
		objects, err := attached(ctx, client, kind, namespace)
		if err != nil {
			return count, err
		}
		group, running := errgroup.WithContext(ctx)
		group.SetLimit(workers)
		for _, object := range objects {
			group.Go(func() error { return detach(running, client, object.Ref()) })
		}
		if err := group.Wait(); err != nil {
			return count, cmp.Or(kube.MissingPermission(err), err)
		}
		count += len(objects)
	}

	time.Sleep(readoption)
	again, err := attached(ctx, client, tinkerbell.Hardware, namespace)
	if len(again) > 0 {
		err = errors.New("the controller is still running and has taken its objects back: stop it, then detach again")
	}
	return count, err
}

func attached(ctx context.Context, client *kube.Client, kind kube.Kind, namespace string) ([]*kube.Object, error) {
	objects, err := client.List(ctx, kind, namespace, "")
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return slices.DeleteFunc(objects, func(o *kube.Object) bool { return machine.Controlled(o) == nil && !hasFinalizer(o) }), cmp.Or(kube.MissingPermission(err), err)
}

func hasFinalizer(object *kube.Object) bool {
	return slices.Contains(object.Finalizers, retireFinalizer) || slices.Contains(object.Finalizers, claimedFinalizer)
}

func detach(ctx context.Context, client *kube.Client, ref kube.Ref) error {
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		object, err := client.Get(ctx, ref)
		if err != nil || object == nil {
			return err
		}
		if machine.Controlled(object) != nil || hasFinalizer(object) {
			_, err = setOwner(ctx, client, object, nil)
		}
		return write.Censor(err, object)
	})
	if err != nil {
		return fmt.Errorf("detaching %s: %w", ref, err)
	}
	return nil
}
