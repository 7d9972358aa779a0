package plan

import (
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// holder is a live object that has a MAC, an address or an id.
type holder struct {
	identity.Key
	object     *kube.Object
	leftBehind bool
	// alone says that no Wrought Hardware has the object's name, to adopt it under.
	alone bool
	// retirement is the task that deletes the object, if any.
	retirement *Task
}

// flagClashes compares the fleet with all that is outside it. Clashes within
// the fleet are findings, and never get this far.
func (p *Plan) flagClashes(live []machine.Machine) {
	holders := p.outsiders(live)
	if len(holders) == 0 {
		return
	}
	replacements := map[*kube.Object]*Task{}
	for _, task := range p.Machines {
		for _, key := range task.after.Identity().Keys() {
			rivals := slices.DeleteFunc(slices.Clone(holders[key.What]), func(h holder) bool { return !key.Clashes(h.Key) })
			for i, rival := range rivals {
				if rival.retirement != nil || !rival.alone || !task.after.Replaces(rival.object) {
					continue
				}
				if replacements[rival.object] == nil {
					replacements[rival.object] = p.replaceTask(rival.object, task.after)
					p.Retired = append(p.Retired, replacements[rival.object])
				}
				rivals[i].retirement = replacements[rival.object]
			}
			if at := slices.IndexFunc(rivals, func(h holder) bool { return h.retirement == nil }); at >= 0 {
				p.flag(task, Clash, "%s is also on %s", key.What, rivals[at])
				continue
			}
			for _, rival := range rivals {
				if !slices.Contains(task.Needs, rival.retirement) {
					task.Needs = append(task.Needs, rival.retirement)
				}
			}
		}
	}
}

func (p *Plan) outsiders(live []machine.Machine) map[string][]holder {
	deletedBy := map[kube.Ref]*Task{}
	for _, task := range p.Retired {
		for _, left := range task.Left {
			if left.Delete {
				deletedBy[left.Object.Ref()] = task
			}
		}
	}
	holders := map[string][]holder{}
	for _, m := range live {
		if m.Namespace == p.Fleet.Namespace && p.wants(m.Name) {
			if !p.nameTaken(m) {
				continue
			}
			m.Hardware = nil
		}
		for _, object := range m.Objects() {
			// A BMC is held for as long as a Hardware refers to it.
			lasts := object
			if object == m.BMC {
				lasts = m.Tinkerbell
			}
			if machine.Controlled(lasts) != nil && m.Hardware != nil {
				lasts = m.Hardware
			}
			for _, key := range machine.IdentityOf(object).Keys() {
				holders[key.What] = append(holders[key.What], holder{key, object, p.leftBehind(lasts) && !p.wants(m.Name), m.Hardware == nil, deletedBy[lasts.Ref()]})
			}
		}
	}
	return holders
}

func (h holder) String() string {
	name := fmt.Sprintf("%s in namespace %s", h.object.Ref(), h.object.Namespace)
	if h.leftBehind {
		return name + ", which the values no longer have; --prune deletes it unless it is in use"
	}
	if tinkerbell.Discovered(h.object) {
		return name + ", which Tinkerbell discovered, but which has been claimed or edited, or is another machine; delete it with kubectl, or give the machine its name and namespace"
	}
	return name
}
