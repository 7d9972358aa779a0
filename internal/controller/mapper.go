package controller

import (
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
	"wrought.dev/wrought/internal/module"
)

const (
	// batchSize machines share the fixed cost of an evaluation, which is a third of one's own.
	batchSize = 8
	// batchWait is how long a machine waits for company.
	batchWait = 50 * time.Millisecond
)

// mapper has the module map Hardware to Tinkerbell's objects, in batches when there is much to do.
type mapper struct {
	orders chan order
	// passes counts the reconciles that are running.
	passes atomic.Int32
}

type order struct {
	source module.Object
	// done gets nil if the module failed.
	done chan *module.Mapped
}

// Start serves orders until ctx ends. It evaluates one batch on each core, since
// a machine takes a megabyte meanwhile.
func (m *mapper) Start(ctx context.Context) error {
	var evaluations errgroup.Group
	evaluations.SetLimit(runtime.GOMAXPROCS(0))
	for {
		select {
		case <-ctx.Done():
			return evaluations.Wait()
		case first := <-m.orders:
			batch := m.gather(first)
			evaluations.Go(func() error {
				evaluate(batch)
				return nil
			})
		}
	}
}

func (m *mapper) gather(batch ...order) []order {
	for timeUp := time.After(batchWait); len(batch) < batchSize && m.passes.Load() > batchSize; {
		select {
		case next := <-m.orders:
			batch = append(batch, next)
		case <-timeUp:
			return batch
		}
	}
	return batch
}

func evaluate(batch []order) {
	sources := make([]module.Object, len(batch))
	for i, o := range batch {
		sources[i] = o.source
	}
	results, err := module.Tinkerbell(sources)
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
	mapped, err := m.ask(ctx, hardware)
	if err != nil {
		return want, err
	}
	if mapped == nil {
		// CUE's message may quote user data.
		return want, unsynced{reasonInvalid, "the spec cannot be mapped to Tinkerbell's objects, which is a bug in Wrought"}
	}
	if len(mapped.Findings) > 0 {
		var lines []string
		for _, finding := range mapped.Findings {
			lines = append(lines, "spec."+finding.Field+" "+finding.Message)
		}
		slices.Sort(lines)
		return want, unsynced{reasonInvalid, strings.Join(lines, "; ")}
	}

	objects := machine.Objects{}
	for _, content := range mapped.Objects {
		object, err := kube.FromContent(content)
		if err != nil {
			return want, err
		}
		object.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: hardware.APIVersion, Kind: hardware.Kind, Name: hardware.Name, UID: hardware.UID, Controller: new(true),
		}}
		objects.Add(object)
	}
	return objects.Machine(hardware.Namespace, hardware.Name), nil
}

func (m *mapper) ask(ctx context.Context, hardware *kube.Object) (*module.Mapped, error) {
	data, err := json.Marshal(&kube.Object{Body: hardware.Body, ObjectMeta: metav1.ObjectMeta{
		Namespace: hardware.Namespace, Name: hardware.Name, Labels: hardware.Labels, Annotations: hardware.Annotations,
	}})
	if err != nil {
		return nil, err
	}
	o := order{done: make(chan *module.Mapped, 1)}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &o.source); err != nil {
		return nil, err
	}
	select {
	case m.orders <- o:
		return <-o.done, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
