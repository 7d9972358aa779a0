package machine

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/kube"
)

// Listing is the machines' objects in a cluster.
type Listing struct {
	Objects
	// Unlisted has the reply for each kind that is not served or not allowed.
	Unlisted map[kube.Kind]error
}

// List calls list for each of Kinds, all at once.
func List(ctx context.Context, list func(context.Context, kube.Kind) ([]*kube.Object, error)) (Listing, error) {
	objects, refusals := make([][]*kube.Object, len(Kinds)), make([]error, len(Kinds))
	group, ctx := errgroup.WithContext(ctx)
	for i, kind := range Kinds {
		group.Go(func() (err error) {
			objects[i], err = list(ctx, kind)
			if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
				refusals[i], err = err, nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Listing{}, err
	}
	listing := Listing{Objects: Objects{}, Unlisted: map[kube.Kind]error{}}
	listing.Add(slices.Concat(objects...)...)
	for i, refusal := range refusals {
		if refusal != nil {
			listing.Unlisted[Kinds[i]] = refusal
		}
	}
	return listing, nil
}
