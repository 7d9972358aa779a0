package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
)

// Redo reads a task's objects again, and plans it anew. afterConflict says that one
// of them is known to have changed. It fails if that was another apply's work.
func (p *Plan) Redo(ctx context.Context, client *kube.Client, task *Task, afterConflict bool) (*Task, error) {
	if task.isMachine {
		if err := p.workflows.refresh(ctx, client, p.Fleet.Namespace, afterConflict); err != nil {
			return nil, fmt.Errorf("reading the Workflows again: %w", err)
		}
	}
	live := machine.Objects{}
	for ref := range task.read {
		object, err := client.Get(ctx, ref)
		if err != nil {
			return nil, fmt.Errorf("reading %s again: %w", ref, err)
		}
		live.Add(object)
	}
	again, err := p.replan(task, live)
	if err != nil {
		return nil, err
	}
	return again, checkOvertaken(task, again)
}

func (p *Plan) replan(task *Task, live machine.Objects) (*Task, error) {
	switch {
	case task.isMachine && p.wants(task.Name):
		return p.machineTask(p.desired.Machine(p.Fleet.Namespace, task.Name), live)
	case task.isMachine:
		return p.retireTask(live.Machine(p.Fleet.Namespace, task.Name)), nil
	}
	ref := slices.Collect(maps.Keys(task.read))[0]
	if p.desired[ref] != nil {
		return p.setupTask(p.desired[ref], live[ref])
	}
	return p.strayTask(ref, live[ref]), nil
}
