package plan

import (
	"context"
	"sync"
	"time"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// workflows are the cluster's Workflows, as last listed.
type workflows struct {
	listed, forbidden bool

	mutex sync.Mutex
	index tinkerbell.Workflows
	// staleAt is when another list is worth its time, and listedAt when the last began.
	staleAt, listedAt time.Time
}

func (w *workflows) of(hardware *kube.Object) []*kube.Object {
	w.mutex.Lock()
	index := w.index
	w.mutex.Unlock()
	return index.For(hardware)
}

// refresh lists again. A server cannot list one machine's Workflows alone, so all
// tasks share a list, and listing takes at most a fifth of an apply's time.
func (w *workflows) refresh(ctx context.Context, client *kube.Client, namespace string, urgent bool) error {
	asked := time.Now()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.listed || asked.Before(w.listedAt) || !urgent && asked.Before(w.staleAt) {
		return nil
	}
	start := time.Now()
	objects, _, err := client.ListReadable(ctx, tinkerbell.Workflow, namespace)
	if err == nil {
		w.index, w.listedAt, w.staleAt = tinkerbell.IndexWorkflows(objects), start, start.Add(5*time.Since(start))
	}
	return err
}
