package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
)

// FlagKind is one of the three things that stop an apply.
type FlagKind string

const (
	// Clash is a MAC, an address or an id that an object outside the fleet holds.
	Clash FlagKind = "clash"
	// Takeover is a write to an object that another instance owns.
	Takeover FlagKind = "takeover"
	// InUse is a change to how a claimed or provisioned machine boots or is reached.
	InUse FlagKind = "in-use"
)

// Flag is something that needs a person's decision.
type Flag struct {
	Kind FlagKind `json:"kind"`
	// Name is the task's.
	Name    string `json:"name"`
	Message string `json:"message"`
	// Allowed is set if an option lets the apply go on.
	Allowed bool `json:"allowed"`
}

// Stops are the flags that no option allows.
func (t *Task) Stops() []Flag {
	return slices.DeleteFunc(slices.Clone(t.Flags), func(f Flag) bool { return f.Allowed })
}

// Refusal is the error of a plan that its flags keep from being applied, or nil.
func (p *Plan) Refusal() error {
	found := map[FlagKind]bool{}
	for _, task := range p.Tasks() {
		for _, flag := range task.Stops() {
			found[flag.Kind] = true
		}
	}
	var ways []string
	if found[Clash] {
		ways = append(ways, "end each clash (--prune retires a renamed machine's old object, unless that is in use)")
	}
	if found[Takeover] {
		ways = append(ways, "pass --allow-takeover to take another's objects")
	}
	if found[InUse] {
		ways = append(ways, "pass --allow-in-use to change machines that are in use")
	}
	if len(ways) == 0 {
		return nil
	}
	return fmt.Errorf("the plan is flagged, so nothing is written: %s", strings.Join(ways, "; "))
}

func (p *Plan) flag(task *Task, kind FlagKind, format string, args ...any) {
	allowed := kind == Takeover && p.AllowTakeover || kind == InUse && p.AllowInUse
	task.Flags = append(task.Flags, Flag{Kind: kind, Name: task.Name, Message: fmt.Sprintf(format, args...), Allowed: allowed})
}

func (p *Plan) flagOwner(task *Task, desired, live *kube.Object) {
	switch owner := machine.FleetOf(live); {
	case machine.Controlled(live) != nil && desired.Ref().Kind != kube.Hardware:
		p.flag(task, Takeover, "%s is kept by the controller, which `wrought controller detach` ends", live.Ref())
	case owner.Name != "" && owner != machine.FleetOf(desired):
		p.flag(task, Takeover, "%s is owned by the instance %s", live.Ref(), owner)
	}
}

func (p *Plan) flagUse(task *Task, have machine.Machine) {
	if have.Main() == nil {
		return
	}
	use := have.Use()
	if task.after.Hardware == nil && have.Tinkerbell != nil {
		// Compare like with like.
		have.Hardware = nil
	}
	before, after := have.Identity(), task.after.Identity()
	for _, fact := range []struct{ name, before, after string }{
		{"boot MAC", before.BootMAC, after.BootMAC},
		{"address", strings.Join(before.Addresses, ", "), strings.Join(after.Addresses, ", ")},
		{"BMC", before.BMC.String(), after.BMC.String()},
		{"install disk", before.InstallDisk, after.InstallDisk},
		{"storage layout", strings.Join(before.Partitioned, ", "), strings.Join(after.Partitioned, ", ")},
	} {
		if fact.before == fact.after {
			continue
		}
		task.Delicate = !p.AllowInUse
		if use != "" {
			p.flag(task, InUse, "is %s, and its %s changes from %s to %s", use, fact.name, cmp.Or(fact.before, "none"), cmp.Or(fact.after, "none"))
		}
	}
}

// holder is a live object that has a MAC, an address or an id.
type holder struct {
	machine.Hold
	object     *kube.Object
	leftBehind bool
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
	for _, task := range p.Machines {
		for _, hold := range task.after.Identity().Holds() {
			rivals := slices.DeleteFunc(slices.Clone(holders[hold.What]), func(h holder) bool { return !hold.Clashes(h.Hold) })
			if at := slices.IndexFunc(rivals, func(h holder) bool { return h.retirement == nil }); at >= 0 {
				p.flag(task, Clash, "%s is also on %s", hold.What, rivals[at])
				continue
			}
			for _, rival := range rivals {
				task.Needs = append(task.Needs, rival.retirement)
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
			if !p.stranger(m) {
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
			for _, hold := range machine.IdentityOf(object).Holds() {
				holders[hold.What] = append(holders[hold.What], holder{hold, object, p.leftBehind(lasts) && !p.wants(m.Name), deletedBy[lasts.Ref()]})
			}
		}
	}
	return holders
}

func (h holder) String() string {
	name := fmt.Sprintf("%s in namespace %s", h.object.Ref(), h.object.Namespace)
	if h.leftBehind {
		return name + ", which the values no longer have"
	}
	return name
}
