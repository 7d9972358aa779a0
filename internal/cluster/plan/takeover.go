package plan

import (
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
)

// flagOwner flags a write to an object that someone else counts as theirs.
func (p *Plan) flagOwner(task *Task, desired, live *kube.Object) {
	tool := delivery.Tracker(&live.ObjectMeta, &desired.ObjectMeta)
	switch owner := machine.FleetOf(live); {
	case machine.Controlled(live) != nil && desired.Ref().Kind != kube.Hardware:
		p.flag(task, Takeover, "%s is kept by the controller, which `wrought controller detach` ends", live.Ref())
	case owner.Name != "" && owner != machine.FleetOf(desired):
		p.flag(task, Takeover, "%s is owned by the instance %s", live.Ref(), owner)
	case tool != nil:
		p.flag(task, Takeover, "%s is tracked by %s, which can undo or delete it; first %s", live.Ref(), tool.Name, tool.LetGo)
	}
}

// leaveToGitOps handles the edit of an object that Flux or Argo CD applies from this
// fleet's values, and reports whether it has. Their marks are no difference, and a
// plan of their next sync takes nothing over.
func (p *Plan) leaveToGitOps(task *Task, edit *write.Edit) bool {
	if !edit.GitOps || p.AllowTakeover || machine.FleetOf(edit.Live) != machine.FleetOf(edit.After) {
		return false
	}
	edit.Changes = slices.DeleteFunc(edit.Changes, write.Change.OnlyTracks)
	switch {
	case len(edit.Changes) == 0:
		return true
	case p.Applying:
		return false
	}
	task.Edits = append(task.Edits, edit)
	if tool := delivery.Tracker(&edit.Live.ObjectMeta, &edit.After.ObjectMeta); tool != nil {
		task.Notes = append(task.Notes, fmt.Sprintf("%s applies this fleet, so wrought apply would be a takeover", tool.Name))
	}
	return true
}
