package plan

import (
	"context"
	"fmt"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Discovered returns the Hardware that a retirement deletes because a machine of the
// values replaces it. It is nil for any other task.
func (t *Task) Discovered() *kube.Object {
	if t.isMachine || len(t.Left) == 0 || t.Left[0].Object.Ref().Kind != tinkerbell.Hardware {
		return nil
	}
	return t.Left[0].Object
}

// replaceTask retires a discovered Hardware in favour of a machine.
func (p *Plan) replaceTask(discovered *kube.Object, by machine.Machine) *Task {
	task := &Task{Name: discovered.Ref().String(), Left: []Leftover{{Object: discovered, Delete: true}}, after: by}
	task.Notes = []string{"Tinkerbell discovered what is deleted from namespace " + discovered.Namespace + ", and the values now have those machines"}
	have := machine.Machine{Tinkerbell: discovered, Workflows: p.workflows.of(discovered)}
	if use := p.inUseAs(have); use != "" {
		task.Flags = []Flag{{
			Kind: InUse, Name: by.Name, Allowed: p.allowsInUse(by.Name),
			Message: fmt.Sprintf("would replace %s in namespace %s, which is %s; only --allow-in-use lets it", discovered.Ref(), discovered.Namespace, use),
		}}
	}
	return task
}

// Rediscover reads a task's discovered Hardware again, and fails if it may no longer
// be replaced. It returns nil if the Hardware has gone.
func (p *Plan) Rediscover(ctx context.Context, client *kube.Client, task *Task) (*kube.Object, error) {
	if err := p.workflows.refresh(ctx, client, p.Fleet.Namespace, false); err != nil {
		return nil, fmt.Errorf("reading the Workflows again: %w", err)
	}
	live, err := client.Get(ctx, task.Discovered().Ref())
	if live == nil {
		return nil, err
	}
	if !machine.Unadopted(live) {
		return nil, fmt.Errorf("%s has been claimed or edited since the plan", live.Ref())
	}
	if stops := p.replaceTask(live, task.after).Stops(); len(stops) > 0 {
		return nil, fmt.Errorf("changed since the plan, and is now flagged: %s %s", stops[0].Name, stops[0].Message)
	}
	return live, nil
}
