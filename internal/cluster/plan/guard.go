package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/guard"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// AllMachines in Options.AllowInUse stands for every name.
const AllMachines = "*"

func (o Options) allowsInUse(name string) bool {
	return slices.Contains(o.AllowInUse, AllMachines) || slices.Contains(o.AllowInUse, name)
}

// inUseAs says how a machine is in use, or is empty. What cannot be seen may be so.
func (p *Plan) inUseAs(have machine.Machine) string {
	use := have.InUseAs()
	if use == "" && p.workflows.forbidden && have.Tinkerbell != nil {
		return "perhaps in use, since you may not list " + tinkerbell.Workflow.String()
	}
	return use
}

// guardTinkerbell judges a task that writes Tinkerbell's objects itself.
func (p *Plan) guardTinkerbell(task *Task, have machine.Machine) {
	if len(task.Edits) == 0 || have.Tinkerbell == nil {
		return
	}
	if use := p.inUseAs(have); use != "" {
		p.flagVerdict(task, use, guard.Judge(have, task.after, have.Use()))
		return
	}
	installing := tinkerbell.Use{Claimed: true, Installing: true}
	task.RecheckUse = !p.allowsInUse(task.Name) && guard.Judge(have, task.after, installing).Refuses()
}

// guardHardware judges what the controller will make of a Wrought Hardware. The
// controller judges again as it writes, so a claim that comes later is safe.
func (p *Plan) guardHardware(task *Task, have, want machine.Machine) error {
	use, held := p.inUseAs(have), have.Hardware != nil && have.LastSync().Reason == machine.ReasonHeld
	if use == "" || len(task.Edits) == 0 && !held {
		return nil
	}
	verdict, err := judgeMapping(have, task.after.Hardware)
	if err != nil {
		return fmt.Errorf("%s: %w", task.Name, err)
	}
	if len(task.Edits) == 0 && verdict.Refuses() && !p.allowsInUse(task.Name) {
		task.Notes = append(task.Notes, fmt.Sprintf("the controller holds %s back: it is %s, and %s", task.Name, use, verdict))
		return nil
	}
	p.flagVerdict(task, use, verdict)
	if !verdict.Refuses() || !p.allowsInUse(task.Name) {
		return nil
	}

	// The controller takes this annotation for an approval.
	allowed := *want.Hardware
	allowed.Annotations = maps.Clone(allowed.Annotations)
	allowed.Annotations[delivery.Approval().CommandLine] = have.Main().ResourceVersion
	edit, err := write.Prepare(write.Timoni, &allowed, have.Hardware)
	task.Edits = []*write.Edit{edit}
	return err
}

// judgeMapping compares Tinkerbell's objects with what a Hardware maps to.
func judgeMapping(have machine.Machine, hardware *kube.Object) (live guard.Verdict, err error) {
	mapped, err := guard.Map(hardware)
	if err != nil {
		return live, err
	}
	next := mapped[0]
	if have.Tinkerbell == nil || next.Tinkerbell == nil {
		return judgeAgainstApplied(have, hardware, next)
	}
	_, written, err := guard.Prepare(write.Controller, have, next)
	if err != nil {
		return live, err
	}
	if live = guard.Judge(have, written, have.Use()); len(live.Changes) == 0 || !live.Approved {
		return live, nil
	}

	// An approval is spent once it is applied, although the controller may be behind.
	applied, err := judgeAgainstApplied(have, hardware, next)
	live.Approved = !applied.Refuses()
	return live, err
}

// judgeAgainstApplied compares next, which hardware maps to, with what the live Hardware does.
func judgeAgainstApplied(have machine.Machine, hardware *kube.Object, next machine.Machine) (verdict guard.Verdict, err error) {
	if have.Hardware == nil {
		return verdict, nil
	}
	applied, err := guard.Map(have.Hardware)
	if err != nil {
		return verdict, err
	}
	verdict = guard.Judge(applied[0], next, have.Use())
	verdict.Approved = delivery.Approved(&have.Hardware.ObjectMeta, &hardware.ObjectMeta)
	return verdict, nil
}

func (p *Plan) flagVerdict(task *Task, use string, verdict guard.Verdict) {
	if len(verdict.Changes) > 0 {
		task.Flags = append(task.Flags, Flag{
			Kind: InUse, Name: task.Name, Message: fmt.Sprintf("is %s, and %s", use, verdict),
			Allowed: verdict.Approved || p.allowsInUse(task.Name),
		})
	}
}

// checkAllowed refuses a name that is no machine's, which would allow nothing.
func (p *Plan) checkAllowed(known ...machine.Objects) error {
	for _, name := range p.AllowInUse {
		exists := func(objects machine.Objects) bool { return objects.Machine(p.Fleet.Namespace, name).Main() != nil }
		if name != AllMachines && !slices.ContainsFunc(known, exists) {
			return fmt.Errorf("--allow-in-use names %s, which is no machine in %s", cmp.Or(name, `""`), p.Fleet.Namespace)
		}
	}
	return nil
}
