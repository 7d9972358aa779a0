// Package plan works out what applying a fleet would do to a cluster.
//
// [Make] renders the fleet while it lists the cluster, and then plans a [Task]
// for each machine, and writes nothing there. Package apply carries the tasks out, and has
// [Plan.Redo] plan one again when its machine has changed meanwhile.
package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Options say what to plan.
type Options struct {
	Fleet machine.Fleet
	// Bundle says whether the fleet is a bundle. Nil follows the live objects.
	Bundle *bool
	// Prune deletes what the values no longer have.
	Prune bool
	// PruneLimit is how many machines a prune may delete.
	PruneLimit int
	// Selector limits the plan to the machines whose labels match.
	Selector string
	// AllowTakeover lets the flags of that kind pass.
	AllowTakeover bool
	// AllowInUse names the machines that may change although they are in use.
	AllowInUse []string
	// Applying is set if wrought is to carry the plan out, and not Flux or Argo CD.
	Applying bool
	// Cache keeps what was rendered for the next plan. It may be nil.
	Cache *cache.Cache
}

// Plan is all that an apply would do.
type Plan struct {
	Options
	// Setup are the objects that belong to no machine, in the order to apply them.
	Setup []*Task
	// Retired are the machines and other objects that the values no longer have.
	Retired []*Task
	// Machines are those that the values have.
	Machines []*Task
	// Flags are about the fleet as a whole.
	Flags []Flag
	// Notes say what could not be checked or is left out.
	Notes []string

	desired machine.Objects
	// skipped are the objects of the machines that the selector leaves out.
	skipped   map[kube.Ref]bool
	workflows workflows
	// referrers counts the Tinkerbell Hardware that refer to each BMC.
	referrers        map[kube.Ref]int
	tinkerbellListed bool
}

// Make plans a fleet. Mistakes in the values are returned as a finding.List.
func Make(ctx context.Context, client *kube.Client, v *values.Values, options Options) (*Plan, error) {
	seen, err := observe(ctx, client, v, options)
	if err != nil {
		return nil, err
	}
	p := &Plan{Options: options, Notes: seen.notes, desired: machine.Objects{}, referrers: map[kube.Ref]int{}}
	p.desired.Add(seen.setup...)
	p.desired.Add(slices.DeleteFunc(seen.rendered, func(o *kube.Object) bool { return !slices.Contains(machine.Kinds, o.Ref().Kind) })...)
	p.tinkerbellListed = seen.live.Unlisted[tinkerbell.Hardware] == nil
	refusal := seen.live.Unlisted[tinkerbell.Workflow]
	p.workflows.index, p.workflows.listed, p.workflows.forbidden = seen.live.Workflows, refusal == nil, apierrors.IsForbidden(refusal)
	if err := cmp.Or(p.checkAllowed(p.desired, seen.live.Objects), p.narrow(seen.live.Objects)); err != nil {
		return nil, err
	}
	live, wanted := seen.live.Objects.Machines(), p.desired.Machines()
	for _, m := range live {
		if m.BMC != nil {
			p.referrers[m.BMC.Ref()]++
		}
	}

	for _, object := range seen.setup {
		task, err := p.setupTask(object, seen.live.Objects[object.Ref()])
		if err != nil {
			return nil, err
		}
		p.Setup = append(p.Setup, task)
	}
	if err := p.planMachines(ctx, wanted, seen.live.Objects); err != nil {
		return nil, err
	}
	p.planRetirements(live, seen.live.Objects)
	if p.Prune && len(seen.valid.Machines) == 0 && slices.ContainsFunc(p.Retired, func(t *Task) bool { return t.isMachine }) {
		return nil, errors.New("the values have no machines, so --prune would delete the whole fleet; check -f, or delete the last machines with kubectl")
	}
	p.flagClashes(live)
	p.flagPruneLimit()
	if err := cmp.Or(p.checkTinkerbell(ctx, client), p.flagUnserved(ctx, client, seen.live.Objects)); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) flagPruneLimit() {
	count := 0
	for _, task := range p.Retired {
		if task.isMachine && task.Writes() > 0 {
			count++
		}
	}
	if count > p.PruneLimit {
		p.Flags = append(p.Flags, Flag{Kind: PruneLimit, Name: p.Fleet.Name, Message: fmt.Sprintf(
			"%d machines would be deleted, and the limit is %d; if no file is missing, pass --prune-limit %[1]d", count, p.PruneLimit)})
	}
}

func (p *Plan) planMachines(ctx context.Context, wanted []machine.Machine, live machine.Objects) error {
	p.Machines = make([]*Task, len(wanted))
	return parallel.Each(ctx, len(wanted), func(i int) (err error) {
		p.Machines[i], err = p.machineTask(wanted[i], live)
		return err
	})
}

func (p *Plan) planRetirements(machines []machine.Machine, live machine.Objects) {
	for _, m := range machines {
		if m.Namespace == p.Fleet.Namespace && !p.wants(m.Name) {
			if task := p.retireTask(m); len(task.Left) > 0 {
				p.Retired = append(p.Retired, task)
			}
		}
	}
	var strays []kube.Ref
	for ref, object := range live {
		isHardware := ref.Kind == kube.Hardware || ref.Kind == tinkerbell.Hardware
		if !isHardware && p.Selector == "" && p.referrers[ref] == 0 && p.leftBehind(object) {
			strays = append(strays, ref)
		}
	}
	for _, ref := range slices.SortedFunc(slices.Values(strays), kube.CompareRefs) {
		p.Retired = append(p.Retired, p.strayTask(ref, live[ref]))
	}
}

func (p *Plan) wants(name string) bool {
	return p.desired[kube.Hardware.In(p.Fleet.Namespace, name)] != nil || p.desired[tinkerbell.Hardware.In(p.Fleet.Namespace, name)] != nil
}

// Tasks are all tasks, in the order in which they run.
func (p *Plan) Tasks() []*Task {
	return slices.Concat(p.Setup, p.Retired, p.Machines)
}

// HasChanges reports whether applying the plan would write.
func (p *Plan) HasChanges() bool {
	return slices.ContainsFunc(p.Tasks(), func(t *Task) bool { return t.Writes() > 0 })
}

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
