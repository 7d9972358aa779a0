package plan

import (
	"fmt"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Task is all that is to be done for one machine, or one object that belongs to
// none. Its edits and then its deletions run in order, up to the first failure.
type Task struct {
	// Name is the machine's, or the object's as kubectl takes it.
	Name  string
	Edits []*write.Edit
	Left  []Leftover
	Flags []Flag
	Notes []string
	// Needs are the retirements that must first free a MAC, an address or an id.
	Needs []*Task
	// RecheckUse says that the task is safe only while the machine is free. A claim
	// or a Workflow need not show as a conflict on the object that is written.
	RecheckUse bool

	isMachine bool
	// read are the live objects that the task was planned from, with nil for those
	// that did not exist.
	read map[kube.Ref]*kube.Object
	// after is the machine as the edits leave it.
	after machine.Machine
}

// Writes counts the objects that the task changes.
func (t *Task) Writes() int {
	count := len(t.Edits)
	for _, left := range t.Left {
		if left.Delete {
			count++
		}
	}
	return count
}

func (p *Plan) machineTask(want machine.Machine, live machine.Objects) (*Task, error) {
	have := live.Machine(want.Namespace, want.Name)
	have.Workflows = p.workflows.of(have.Tinkerbell)
	task := p.newMachineTask(have, want, live)
	task.after = want
	if p.nameTaken(have) {
		task.Notes = []string{fmt.Sprintf("%s has other MACs than %s, so the controller will not adopt it", have.Tinkerbell.Ref(), want.Name)}
		have.Tinkerbell, have.BMC = nil, nil
	}

	// Rufio collects an inventory only if the Hardware is there before the BMC.
	for _, object := range []**kube.Object{&task.after.Hardware, &task.after.Tinkerbell, &task.after.BMC} {
		if *object == nil {
			continue
		}
		after, err := p.edit(task, *object, live[(*object).Ref()], have.Workflows...)
		if err != nil {
			return nil, err
		}
		*object = after
	}
	if ref, has := tinkerbell.BMCRef(task.after.Tinkerbell); has && want.BMC == nil {
		task.after.BMC = live[ref]
	}

	if want.Hardware != nil {
		// Tinkerbell's objects are the controller's to adopt.
		if have.Hardware == nil && have.Tinkerbell != nil {
			p.flagOwner(task, want.Hardware, have.Tinkerbell)
		}
		return task, p.guardHardware(task, have, want)
	}
	p.guardTinkerbell(task, have)

	// The machine lives on in Tinkerbell's objects, unless they would go with its Wrought Hardware.
	if have.Tinkerbell != nil && machine.Controlled(have.Tinkerbell) != nil {
		p.leave(task, have.Hardware, "not detached from the controller")
		if p.Prune && len(task.Left) > 0 {
			p.flag(task, InUse, "cannot be pruned, since it is not detached from the controller")
		}
	} else {
		p.leave(task, have.Hardware, "")
	}
	if have.BMC != nil && (task.after.BMC == nil || task.after.BMC.Name != have.BMC.Name) {
		p.leave(task, have.BMC, "")
	}
	return task, nil
}

// nameTaken reports whether a Tinkerbell Hardware only shares its name with a
// Wrought Hardware that the values have.
func (p *Plan) nameTaken(have machine.Machine) bool {
	if have.Hardware != nil && !have.NameTaken() {
		return false
	}
	have.Hardware = p.desired[kube.Hardware.In(have.Namespace, have.Name)]
	return have.NameTaken()
}

func (p *Plan) newMachineTask(have, want machine.Machine, live machine.Objects) *Task {
	task := &Task{Name: have.Name, isMachine: true, read: map[kube.Ref]*kube.Object{}}
	if p.tinkerbellListed {
		// Claims are made here, so it counts even if it is yet to appear.
		task.read[tinkerbell.Hardware.In(have.Namespace, have.Name)] = nil
	}
	for _, object := range want.Objects() {
		task.read[object.Ref()] = live[object.Ref()]
	}
	for _, object := range have.Objects() {
		task.read[object.Ref()] = object
	}
	return task
}

// edit adds the edit of one object if it is needed, and returns the outcome.
func (p *Plan) edit(task *Task, desired, live *kube.Object, workflows ...*kube.Object) (*kube.Object, error) {
	edit, err := write.Prepare(write.Timoni, desired, live, workflows...)
	if err != nil {
		return nil, err
	}
	if p.leaveToGitOps(task, edit) {
		return edit.After, nil
	}
	if live != nil {
		p.flagOwner(task, desired, live)
		if live.DeletionTimestamp != nil {
			task.Notes = append(task.Notes, fmt.Sprintf("%s is being deleted; apply again once it has gone", live.Ref()))
		}
	}
	if edit.Needed() {
		task.Edits = append(task.Edits, edit)
	}
	return edit.After, nil
}
