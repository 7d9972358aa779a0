package machine

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Watched are the kinds that say how a machine is doing.
var Watched = append(slices.Clone(Kinds), tinkerbell.Workflow)

// Listing is the machines' objects in a cluster.
type Listing struct {
	Objects
	Workflows tinkerbell.Workflows
	// Unlisted has the reply for each kind that is not served or not allowed.
	Unlisted map[kube.Kind]error
}

// List calls list for each of Watched, all at once.
func List(ctx context.Context, list func(context.Context, kube.Kind) ([]*kube.Object, error)) (Listing, error) {
	objects, refusals := make([][]*kube.Object, len(Watched)), make([]error, len(Watched))
	group, ctx := errgroup.WithContext(ctx)
	for i, kind := range Watched {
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
	for i, kind := range Watched {
		switch {
		case refusals[i] != nil:
			listing.Unlisted[kind] = refusals[i]
		case kind == tinkerbell.Workflow:
			listing.Workflows = tinkerbell.IndexWorkflows(objects[i])
		default:
			listing.Add(objects[i]...)
		}
	}
	return listing, nil
}

// Machines returns every machine, with its Workflows.
func (l Listing) Machines() []Machine {
	machines := l.Objects.Machines()
	for i, m := range machines {
		machines[i].Workflows = l.Workflows.For(m.Tinkerbell)
	}
	return machines
}
