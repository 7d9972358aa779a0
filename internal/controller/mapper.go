package controller

import (
	"context"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

const (
	// batchSize machines share the fixed cost of an evaluation, which is a third of one's own.
	batchSize = 8
	// batchWait is how long the first machine of a batch waits for more.
	batchWait = 50 * time.Millisecond
)

// mapper has the module map Hardware to Tinkerbell's objects, in batches when there is much to do.
type mapper struct {
	requests chan request
	// running counts the reconciles.
	running atomic.Int32
}

type request struct {
	source *kube.Object
	// done gets nil if the module failed.
	done chan *tinkerbell.Mapped
}

// Start serves requests until ctx ends. It evaluates one batch on each core, since
// a machine takes a megabyte meanwhile.
func (m *mapper) Start(ctx context.Context) error {
	var evaluations errgroup.Group
	evaluations.SetLimit(runtime.GOMAXPROCS(0))
	for {
		select {
		case <-ctx.Done():
			return evaluations.Wait()
		case first := <-m.requests:
			batch := m.gather(first)
			evaluations.Go(func() error {
				evaluate(batch)
				return nil
			})
		}
	}
}

func (m *mapper) gather(batch ...request) []request {
	for timeUp := time.After(batchWait); len(batch) < batchSize && m.running.Load() > batchSize; {
		select {
		case next := <-m.requests:
			batch = append(batch, next)
		case <-timeUp:
			return batch
		}
	}
	return batch
}

func evaluate(batch []request) {
	sources := make([]*kube.Object, len(batch))
	for i, o := range batch {
		sources[i] = o.source
	}
	results, err := tinkerbell.Map(sources...)
	for i, o := range batch {
		switch {
		case err == nil:
			o.done <- &results[i]
		case len(batch) == 1:
			o.done <- nil
		default:
			// One machine's failure is not the others'.
			evaluate(batch[i : i+1])
		}
	}
}

// objectsFor returns the objects that the module makes of a Hardware, or an unsynced.
func (m *mapper) objectsFor(ctx context.Context, hardware *kube.Object) (want machine.Machine, err error) {
	o := request{hardware, make(chan *tinkerbell.Mapped, 1)}
	select {
	case m.requests <- o:
	case <-ctx.Done():
		return want, ctx.Err()
	}
	mapped := <-o.done
	if mapped == nil {
		// CUE's message may quote user data.
		return want, unsynced{reasonInvalid, "the spec cannot be mapped to Tinkerbell's objects, which is a bug in Wrought"}
	}
	if len(mapped.Findings) > 0 {
		return want, unsynced{reasonInvalid, strings.Join(mapped.Findings, "; ")}
	}
	for _, object := range mapped.Objects {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, machine.OwnerAnnotation, machine.Owner{Name: hardware.Name, UID: hardware.UID}.String())
	}
	return machine.From(hardware.Namespace, hardware.Name, mapped.Objects...), nil
}
