package apply

import (
	"fmt"
	"slices"
	"testing"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// applier returns the command line with which a tool applies a rig's values.
type applier func(b *testing.B, r *Rig) (program string, args []string)

var appliers = map[string]applier{
	"wrought": func(_ *testing.B, r *Rig) (string, []string) { return r.Program(), r.Args("apply") },
	"timoni":  func(b *testing.B, r *Rig) (string, []string) { return testtool.OnPath(b, "timoni"), r.TimoniArgs() },
	// kubectl gets its objects ready-made, and is not charged for rendering them.
	"kubectl": func(b *testing.B, r *Rig) (string, []string) {
		objects := testtool.Run(b, r.Program(), "build", r.Fleet, "-n", r.Name, "-f", testfleet.File(b, r.Values, "json"))
		return testtool.OnPath(b, "kubectl"), []string{
			"apply", "--server-side", "--force-conflicts", "--kubeconfig", r.Kubeconfig, "--cache-dir", r.CacheDir,
			"-f", testtool.WriteFile(b, "objects.yaml", []byte(objects)),
		}
	},
}

type clusterCase struct {
	output, shape string
	fleet         func(int) schemas.Values
	machines      int
	tools         []string
	// rounds are repeats on new clusters, since a single run varies by a tenth.
	rounds int
}

// BenchmarkCluster gives each tool a cluster of its own, with the CRDs installed,
// and a cache that starts empty. The steps of a case build on each other. An
// unchanged apply by a peer is what plan and status compare with.
func BenchmarkCluster(b *testing.B) {
	OnlyOnce(b)
	NeedFull(b)
	for _, c := range []clusterCase{
		{"wrought", "varied", testfleet.Varied, 10, []string{"wrought", "kubectl", "timoni"}, 1},
		{"tinkerbell", "varied", testfleet.Varied, 10, []string{"wrought", "kubectl", "timoni"}, 1},
		{"wrought", "plain", testfleet.Plain, 1000, []string{"wrought", "kubectl", "timoni"}, 3},
		{"tinkerbell", "plain", testfleet.Plain, 1000, []string{"wrought", "kubectl"}, 3},
		{"wrought", "two-ports", testfleet.TwoPorts, 1000, []string{"wrought", "kubectl"}, 3},
		{"tinkerbell", "two-ports", testfleet.TwoPorts, 1000, []string{"wrought", "kubectl"}, 3},
		{"wrought", "varied", testfleet.Varied, 1000, []string{"wrought", "kubectl"}, 3},
		{"wrought", "plain", testfleet.Plain, 10000, []string{"wrought"}, 1},
	} {
		for range c.rounds {
			b.Run(fmt.Sprintf("output=%s/fleet=%s/machines=%d", c.output, c.shape, c.machines), c.run)
			// Timoni takes over a minute a round.
			c.tools = slices.DeleteFunc(c.tools, func(tool string) bool { return tool == "timoni" })
		}
	}
}

func (c clusterCase) run(b *testing.B) {
	rigs := map[string]*Rig{}
	rigOf := func(tool string) *Rig {
		if rigs[tool] == nil {
			rigs[tool] = emptyFleet(b, c.output)
			rigs[tool].Values = c.fleet(c.machines)
			rigs[tool].Values.Output, rigs[tool].Values.AdmissionPolicy = c.output, new(false)
		}
		return rigs[tool]
	}
	for _, step := range []string{"first", "unchanged", "one-change"} {
		for _, tool := range c.tools {
			if step == "one-change" && tool == "timoni" {
				continue // it is as slow as an unchanged apply
			}
			b.Run("step="+step+"/by="+tool, func(b *testing.B) {
				r := rigOf(tool)
				if step == "one-change" {
					r.Machine(0).Instance.Tags = []schemas.Text{"new"}
				}
				program, args := appliers[tool](b, r)
				testtool.Measure(b, 0, program, args...)
			})
		}
	}
	for _, step := range []struct {
		name, command string
		flags         []string
	}{
		{"plan", "plan", []string{"--exit-code"}},
		{"plan-without-cache", "plan", []string{"--exit-code", "--cache-dir="}},
		{"status", "status", nil},
	} {
		b.Run("step="+step.name+"/by=wrought", func(b *testing.B) {
			r := rigOf("wrought")
			testtool.Measure(b, 0, r.Program(), r.Args(step.command, step.flags...)...)
		})
	}
}

// BenchmarkGuard plans a guarded change to each machine of a fleet that is all in use.
func BenchmarkGuard(b *testing.B) {
	OnlyOnce(b)
	NeedFull(b)
	for _, output := range []string{"wrought", "tinkerbell"} {
		for _, machines := range []int{10, 1000} {
			b.Run(fmt.Sprintf("output=%s/fleet=two-ports/machines=%d/by=wrought", output, machines), func(b *testing.B) {
				r := emptyFleet(b, output)
				r.Values = testfleet.TwoPorts(machines)
				r.Values.AdmissionPolicy = new(false)
				r.Values.Output = "tinkerbell"
				r.Apply()
				for i := range machines {
					r.Claim(N(i), fmt.Sprint("node-", i))
				}
				r.Values.Output = output
				r.Expect(0, "apply --allow-takeover")

				r.Pool().InstallDisk = "data1"
				testtool.Measure(b, 1, r.Program(), r.Args("plan")...)
			})
		}
	}
}

func emptyFleet(b *testing.B, output string) *Rig {
	r := New(b, startWithTinkerbell(b), output, 0)
	r.Expect(0, "apply --cache-dir=")
	return r
}
