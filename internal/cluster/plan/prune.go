package plan

import (
	"cmp"
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Leftover is an object of the fleet that the values no longer have.
type Leftover struct {
	Object *kube.Object
	// Spared says why --prune does not delete it, or is empty.
	Spared string
	// Delete is set if the task deletes it.
	Delete bool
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

func (p *Plan) retireTask(have machine.Machine) *Task {
	have.Workflows = p.workflows.of(have.Tinkerbell)
	task := p.newMachineTask(have, machine.Machine{}, nil)
	spared := p.spared(have)
	p.leave(task, have.Hardware, spared)
	p.leave(task, have.Tinkerbell, spared)
	if use := p.inUseAs(have); p.Prune && use != "" && len(task.Left) > 0 {
		task.Flags = append(task.Flags, Flag{Kind: InUse, Name: task.Name, Message: "is " + use + ", and --prune would delete it", Allowed: spared == ""})

		// The controller never deletes the objects of a machine in use.
		if kept := have.Tinkerbell; spared == "" && kept != nil && machine.Controlled(kept) != nil && kept.DeletionTimestamp == nil {
			task.Left = append(task.Left, Leftover{Object: kept, Delete: true})
		}
	}
	if have.BMC != nil && have.Tinkerbell.DeletionTimestamp == nil && !p.leftBehind(have.Tinkerbell) {
		spared = cmp.Or(spared, "the BMC of "+have.Tinkerbell.Ref().String())
	}
	p.leave(task, have.BMC, spared)
	task.after = have
	return task
}

func (p *Plan) strayTask(ref kube.Ref, live *kube.Object) *Task {
	task := &Task{Name: ref.String(), read: map[kube.Ref]*kube.Object{ref: live}}
	p.leave(task, live, "")
	task.RecheckUse = false
	return task
}

// leftBehind reports whether an object is the fleet's, and no longer wanted.
// What the controller keeps has the fleet's labels too, and goes with its owner.
func (p *Plan) leftBehind(object *kube.Object) bool {
	return object != nil && p.desired[object.Ref()] == nil && !p.skipped[object.Ref()] && machine.FleetOf(object) == p.Fleet &&
		(object.Namespace == "" || object.Namespace == p.Fleet.Namespace) && machine.Controlled(object) == nil
}

func (p *Plan) leave(task *Task, object *kube.Object, spared string) {
	if !p.leftBehind(object) {
		return
	}
	if p.referrers[object.Ref()] > 1 {
		spared = cmp.Or(spared, "the BMC of several machines")
	}
	left := Leftover{Object: object, Spared: spared, Delete: p.Prune && spared == "" && object.DeletionTimestamp == nil}
	task.Left = append(task.Left, left)
	task.RecheckUse = task.RecheckUse || left.Delete
}

// spared says why --prune does not delete a machine, or is empty.
func (p *Plan) spared(have machine.Machine) string {
	if have.Claim() == nil && p.allowsInUse(have.Name) {
		return ""
	}
	return p.inUseAs(have)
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
