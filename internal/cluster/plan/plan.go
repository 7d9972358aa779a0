// Package plan works out what applying a fleet would do to a cluster.
//
// [Make] renders the fleet while it lists the cluster, and plans a [Task] for each
// machine. It writes nothing. Package apply carries the tasks out, and has
// [Plan.Redo] plan one again when its machine has changed meanwhile.
package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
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
	p, err := decide(ctx, seen, options)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkTinkerbell(ctx, client), p.flagUnserved(ctx, client, seen.live.Objects)); err != nil {
		return nil, err
	}
	return p, nil
}

// decide plans from what was observed, and needs no cluster.
func decide(ctx context.Context, seen *observer, options Options) (*Plan, error) {
	p := &Plan{Options: options, Notes: seen.notes, desired: machine.Objects{}, referrers: map[kube.Ref]int{}}
	p.desired.Add(seen.setup...)
	p.desired.Add(slices.DeleteFunc(seen.rendered, func(o *kube.Object) bool { return !slices.Contains(machine.Kinds, o.Ref().Kind) })...)
	empty := len(p.desired) == len(seen.setup)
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
	if p.Prune && empty && slices.ContainsFunc(p.Retired, func(t *Task) bool { return t.isMachine }) {
		return nil, errors.New("the values have no machines, so --prune would delete the whole fleet; check -f, or delete the last machines with kubectl")
	}
	p.flagClashes(live)
	p.flagPruneLimit()
	return p, nil
}

func (p *Plan) planMachines(ctx context.Context, wanted []machine.Machine, live machine.Objects) error {
	p.Machines = make([]*Task, len(wanted))
	return parallel.Each(ctx, len(wanted), func(i int) (err error) {
		p.Machines[i], err = p.machineTask(wanted[i], live)
		return err
	})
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
