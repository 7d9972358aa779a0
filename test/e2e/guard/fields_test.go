package guard

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/plan"
	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func decisions(t *testing.T) map[string]string {
	text, err := os.ReadFile("testdata/decisions.txt")
	if err != nil {
		t.Fatal(err)
	}
	decided := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) == 2 && words[0] != "#" {
			decided[words[1]] = words[0]
		}
	}
	return decided
}

func TestEveryFieldHasADecision(t *testing.T) {
	var paths []string
	for _, field := range testfleet.MachineFields() {
		paths = append(paths, field.Path)
	}
	slices.Sort(paths)
	Equal(t, "the fields in testdata/decisions.txt", slices.Sorted(maps.Keys(decisions(t))), paths)

	// A pool and a model have only fields that a machine has.
	for prefix, fields := range map[string][]testfleet.Field{"": testfleet.Fields[schemas.Pool](), "attributes.": testfleet.Fields[schemas.AttributeValues]()} {
		for _, field := range fields {
			Equal(t, "a machine has "+prefix+field.Path, slices.Contains(paths, prefix+field.Path), true)
		}
	}
}

// experiment has a machine for each field, and changes that field on it.
type experiment struct {
	*Rig
	fleet testfleet.Tree
	// field is each machine's, and stopped are the fields that must be stopped.
	field   map[string]string
	stopped []string
}

// mutate puts every machine to use in some way, and then changes its field in the values.
func mutate(r *Rig, seed uint64, synced func()) experiment {
	e := experiment{Rig: r, fleet: testfleet.Tree{"output": r.Values.Output}, field: map[string]string{}}
	fields, random, decided := testfleet.MachineFields(), rand.New(rand.NewPCG(seed, 0)), decisions(r.TB.(*testing.T))
	specimens := make([]testfleet.Specimen, len(fields))
	for i := range fields {
		specimens[i] = testfleet.AddSpecimen(e.fleet, i+1)
	}
	r.Values = testfleet.Typed(e.fleet)
	r.Apply()
	synced()

	for i, field := range fields {
		name := specimens[i].Name
		// The two seeds put each machine on either side of an install.
		installing := (uint64(i)+seed)%2 == 0
		claimed := installing || random.IntN(2) == 0
		if claimed {
			r.Claim(name, "cp")
		}
		if installing {
			r.Arm(name, true)
		} else {
			r.FinishInstall(name)
		}
		specimens[i].Set(field, random)
		e.field[name] = field.Path

		// A claimant's user data stays, so Git's is not written at all.
		decision, kept := decided[field.Path], claimed && strings.HasPrefix(field.Path, "instance.userData")
		if decision == "guarded" && !kept || decision == "between" && installing {
			e.stopped = append(e.stopped, field.Path)
		}
	}
	r.Values = testfleet.Typed(e.fleet)
	return e
}

func (e experiment) require(route string, machines []string) {
	e.TB.Helper()
	var fields []string
	for _, name := range machines {
		fields = append(fields, e.field[name])
	}
	Equal(e.TB, "the fields that "+route+" stops", slices.Sorted(slices.Values(fields)), slices.Sorted(slices.Values(e.stopped)))
}

func (e experiment) requirePlan() {
	e.TB.Helper()
	var report plan.Report
	result := testtool.Try(e.TB, e.Program(), e.Args("plan", "-o", "json")...)
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		e.TB.Fatal(result.Stderr)
	}
	var flagged, changed []string
	for _, flag := range report.Flags {
		if flag.Kind == plan.InUse && !flag.Allowed {
			flagged = append(flagged, flag.Name)
		}
	}
	e.require("the plan", flagged)

	for _, group := range report.Change {
		changed = append(changed, group.Names...)
	}
	for name, field := range e.field {
		if !slices.Contains(changed, name) && !slices.Contains(changed, "bmc-"+name) && !strings.HasPrefix(field, "instance.userData") {
			e.TB.Errorf("the sample for %s changes nothing", field)
		}
	}
}

func TestEveryFieldOnEveryRoute(t *testing.T) {
	cluster := start(t)
	for seed := range uint64(2) {
		Run(t, cluster, fmt.Sprint("wrought apply and the policy/seed=", seed), "tinkerbell", 0, func(t *testing.T, r *Rig) {
			e := mutate(r, seed, func() {})
			e.requirePlan()
			if !cluster.Full {
				return
			}
			var refused []string
			for _, object := range built(r) {
				if object.GetKind() == "Hardware" && refusedToTimoni(r, object) {
					refused = append(refused, object.GetName())
				}
			}
			e.require("the policy", refused)
		})

		Run(t, cluster, fmt.Sprint("wrought apply and the controller/seed=", seed), "wrought", 0, func(t *testing.T, r *Rig) {
			RunController(r)
			e := mutate(r, seed, func() { AwaitSynced(r) })
			e.requirePlan()
			before := specs(r)
			// Only the manager that wrote a field can remove it.
			applyAs(r, "timoni", nil)

			var held []string
			for name, field := range e.field {
				Eventually(t, "a verdict on "+field, func() bool { return Condition(r.Get(Hardware, name), "Synced") != nil }, true)
				switch synced := Condition(r.Get(Hardware, name), "Synced"); synced["reason"] {
				case "InUse":
					held = append(held, name)
				case "Synced":
				default:
					t.Errorf("%s: %v", field, synced)
				}
			}
			e.require("the controller", held)
			after := specs(r)
			for _, name := range held {
				Equal(t, "the objects that are held for "+e.field[name], after[name], before[name])
			}
		})
	}
}
