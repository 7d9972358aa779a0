package apply

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/plan"
	"wrought.dev/wrought/internal/tinkerbell"
)

// A discovered Hardware gives up its MACs before its machine is written, and goes only
// after. Were it deleted first, an installer that is still asking for work would be
// discovered again in between. The next apply finishes what an interrupted one began.

// vacate is the first of those steps.
func (r *run) vacate(ctx context.Context, task *plan.Task) error {
	return r.withDiscovered(ctx, task, func(live *kube.Object) error {
		_, err := r.client.Set(ctx, live, "wrought", tinkerbell.WithoutPorts())
		return err
	})
}

// deleteReplaced is the last, for a machine that has been written.
func (r *run) deleteReplaced(ctx context.Context, written *plan.Task) error {
	for _, task := range written.Needs {
		if task.Discovered() == nil {
			continue
		}
		if err := r.withDiscovered(ctx, task, func(live *kube.Object) error { return r.client.Delete(ctx, live) }); err != nil {
			return fmt.Errorf("is applied, but %s was not deleted: %w", task.Name, err)
		}
		r.count(&r.result.Deleted)
	}
	return nil
}

func (r *run) withDiscovered(ctx context.Context, task *plan.Task, write func(*kube.Object) error) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live, err := r.plan.Rediscover(ctx, r.client, task)
		if live == nil {
			return err
		}
		return write(live)
	})
}
