package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/plan"
	"wrought.dev/wrought/internal/cluster/write"
)

const (
	// workers keep a distant server busy, and let etcd commit many writes at once.
	workers = 64
	// attempts is how often a task is planned anew after a conflict.
	attempts = 10
	// hopeless is how many tasks in a row may fail for the server's own reasons.
	hopeless = 32
	// crdPatience is how long a new CRD may take to be served.
	crdPatience = time.Minute
)

// result is what an apply did.
type result struct {
	Created, Changed, Deleted int
	Failures                  []failure
}

// failure is a task that was not finished.
type failure struct {
	Name string
	Err  error
}

type run struct {
	client   *kube.Client
	plan     *plan.Plan
	progress func(objects int)

	mutex  sync.Mutex
	result result
	failed map[*plan.Task]bool
	streak int
}

// execute applies a plan, and tells progress of the objects that it is done with. A
// task's failure is in the result; an error is what stopped all the rest.
func execute(ctx context.Context, client *kube.Client, p *plan.Plan, progress func(objects int)) (result, error) {
	r := &run{client: client, plan: p, progress: progress, failed: map[*plan.Task]bool{}}
	err := r.all(ctx, p.Setup, 1)
	if err == nil {
		err = r.all(ctx, p.Retired, workers)
	}
	if err == nil {
		// Two applies of one fleet meet at the first machine, where the loser stops.
		first := slices.IndexFunc(p.Machines, func(t *plan.Task) bool { return t.Writes() > 0 }) + 1
		if err = r.all(ctx, p.Machines[:first], 1); err == nil {
			err = r.all(ctx, p.Machines[first:], workers)
		}
	}
	if err == nil && len(r.result.Failures) == 0 {
		err = p.Confirm(ctx, client)
	}
	slices.SortStableFunc(r.result.Failures, func(a, b failure) int { return cmp.Compare(a.Name, b.Name) })
	return r.result, err
}

func (r *run) all(ctx context.Context, tasks []*plan.Task, atOnce int) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, task := range tasks {
		if running.Err() != nil {
			break
		}
		group.Go(func() error { return r.record(task, r.perform(running, task)) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// record notes how a task ended, and returns an error if the rest would end so too.
func (r *run) record(task *plan.Task, err error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.progress(task.Writes())
	if task.Writes() > 0 && !kube.Transient(err) {
		r.streak = 0
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled), errors.Is(err, kube.ErrUnreachable), errors.Is(err, errNoCRD), errors.Is(err, plan.ErrOvertaken):
		return err
	case kube.MissingPermission(err) != nil:
		return kube.MissingPermission(err)
	case kube.MissingNamespace(err) != nil:
		return kube.MissingNamespace(err)
	}
	r.failed[task] = true
	r.result.Failures = append(r.result.Failures, failure{task.Name, err})
	if kube.Transient(err) {
		if r.streak++; r.streak >= hopeless {
			return errors.New("the cluster keeps failing")
		}
	}
	return nil
}

func (r *run) perform(ctx context.Context, task *plan.Task) error {
	if task.Discovered() != nil {
		return r.vacate(ctx, task)
	}
	if err := r.settle(ctx, task); err != nil {
		return err
	}
	return r.deleteReplaced(ctx, task)
}

// settle finishes a task, and plans it anew as often as its machine changes.
func (r *run) settle(ctx context.Context, task *plan.Task) (err error) {
	if at := slices.IndexFunc(task.Needs, r.hasFailed); at >= 0 {
		return fmt.Errorf("not applied, since %s was not retired", task.Needs[at].Name)
	}
	backoff := wait.Backoff{Duration: 5 * time.Millisecond, Factor: 2, Jitter: 1, Steps: 6}
	var unanswered *write.Edit
	for attempt := range attempts {
		if attempt > 0 || task.RecheckUse {
			if task, err = r.plan.Redo(ctx, r.client, task, attempt > 0); err != nil {
				return err
			}
		}
		// A write whose reply was lost is repeated, and conflicts with itself.
		if unanswered != nil && !slices.ContainsFunc(task.Edits, func(e *write.Edit) bool { return e.After.Ref() == unanswered.After.Ref() }) {
			r.countEdit(unanswered)
		}
		if stops := task.Stops(); len(stops) > 0 {
			return fmt.Errorf("changed since the plan, and is now flagged: %s", stops[0].Message)
		}
		if unanswered, err = r.carryOut(ctx, task); !apierrors.IsConflict(err) {
			break
		}
		time.Sleep(backoff.Step())
	}
	return err
}

func (r *run) hasFailed(task *plan.Task) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.failed[task]
}

func (r *run) count(counter *int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	*counter++
}

func (r *run) countEdit(edit *write.Edit) {
	if edit.Live == nil {
		r.count(&r.result.Created)
	} else {
		r.count(&r.result.Changed)
	}
}

// carryOut returns the edit that failed, if one did.
func (r *run) carryOut(ctx context.Context, task *plan.Task) (*write.Edit, error) {
	for _, edit := range task.Edits {
		_, err := edit.Send(ctx, r.client)
		if err != nil && edit.Live == nil && edit.After.Ref().Kind == kube.CRD && !apierrors.IsConflict(err) {
			return edit, fmt.Errorf("%w: %w", errNoCRD, cmp.Or(kube.MissingPermission(err), err))
		}
		if err != nil {
			return edit, err
		}
		r.countEdit(edit)
		if edit.After.Ref().Kind == kube.CRD {
			if err := r.awaitCRD(ctx, edit.Live != nil); err != nil {
				return nil, fmt.Errorf("%w: %w", errNoCRD, err)
			}
		}
	}
	for _, left := range task.Left {
		if left.Delete {
			if err := r.client.Delete(ctx, left.Object); err != nil {
				return nil, write.Censor(err, left.Object)
			}
			r.count(&r.result.Deleted)
		}
	}
	return nil, nil
}

var errNoCRD = errors.New("the CRD " + kube.Hardware.String() + " could not be installed")

func (r *run) awaitCRD(ctx context.Context, replaced bool) error {
	if replaced {
		// Nothing tells when the servers have taken up a new schema.
		time.Sleep(time.Second)
	}
	return wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, crdPatience, true, func(ctx context.Context) (bool, error) {
		return r.client.Serves(ctx, kube.Hardware)
	})
}
