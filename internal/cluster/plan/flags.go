package plan

import (
	"fmt"
	"slices"
	"strings"
)

// FlagKind is a thing that stops an apply.
type FlagKind string

const (
	// Clash is a MAC, an address or an id that an object outside the fleet holds.
	Clash FlagKind = "clash"
	// Takeover is a write to an object that another instance or tool owns.
	Takeover FlagKind = "takeover"
	// InUse is a guarded change to a machine in use, or its deletion.
	InUse FlagKind = "in-use"
	// PruneLimit is a prune of more machines than is allowed.
	PruneLimit FlagKind = "prune-limit"
	// NoController is a move to output: wrought with no controller to feed Tinkerbell.
	NoController FlagKind = "no-controller"
)

// Flag is something that needs a person's decision.
type Flag struct {
	Kind FlagKind `json:"kind"`
	// Name is the task's, or the fleet's.
	Name    string `json:"name"`
	Message string `json:"message"`
	// Allowed is set if an option or an approval lets the apply go on.
	Allowed bool `json:"allowed"`
}

// Stops are the flags that no option allows.
func (t *Task) Stops() []Flag {
	return slices.DeleteFunc(slices.Clone(t.Flags), func(f Flag) bool { return f.Allowed })
}

// AllFlags are the fleet's flags and then the tasks'.
func (p *Plan) AllFlags() []Flag {
	flags := append([]Flag{}, p.Flags...)
	for _, task := range p.Tasks() {
		flags = append(flags, task.Flags...)
	}
	return flags
}

var waysOn = map[FlagKind]string{
	Clash:        "end each clash",
	Takeover:     "pass --allow-takeover to take another's objects",
	InUse:        "for a machine in use, give a change a new approve text, free the machine before a prune, name it in --allow-in-use (a claimed one is never pruned), or leave it out with -l",
	PruneLimit:   "check -f, or raise --prune-limit",
	NoController: "set output: tinkerbell again, install the controller, or pass --allow-takeover if one is about to run",
}

// Refusal is the error of a plan that its flags keep from being applied, or nil.
func (p *Plan) Refusal() error {
	var ways []string
	for _, flag := range p.AllFlags() {
		if way := waysOn[flag.Kind]; !flag.Allowed && !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	if len(ways) == 0 {
		return nil
	}
	return fmt.Errorf("the plan is flagged, so nothing is written: %s", strings.Join(ways, "; "))
}

func (p *Plan) flag(task *Task, kind FlagKind, format string, args ...any) {
	allowed := kind == Takeover && p.AllowTakeover
	task.Flags = append(task.Flags, Flag{Kind: kind, Name: task.Name, Message: fmt.Sprintf(format, args...), Allowed: allowed})
}
