package guard

import (
	"testing"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
)

func setOutOfService(r *Rig, reason schemas.Text, machines ...int) {
	for _, i := range machines {
		machine := r.Machine(i)
		machine.OutOfService = reason
		r.Values.Machines[testfleet.Name(i)] = machine
	}
}

func TestOutOfService(t *testing.T) {
	type offer struct {
		Claimant string
		Armed    any
	}
	const armedByHand, installing, installed, always = 0, 1, 2, 3

	onEachRoute(t, start(t), "out and back", 4, func(t *testing.T, r *Rig, deliver func() bool) {
		await := func(i int, want offer) {
			t.Helper()
			Eventually(t, N(i), func() offer {
				o := r.Get(Tinkerbell, N(i))
				return offer{o.GetLabels()[OwnerName], Field(o, "spec", "interfaces", 0, "netboot", "allowPXE")}
			}, want)
		}
		hasPolicies := r.Values.Output == "tinkerbell" && r.Cluster.Policies
		if hasPolicies {
			awaitPolicies(r)
		}
		r.Machine(always).Instance.Netboot = &schemas.Netboot{Policy: "always"}
		deliver()
		r.Claim(N(installing), "cp-1")
		r.Claim(N(installed), "cp-2")
		r.Arm(N(armedByHand), true)
		r.Arm(N(installing), true)
		r.FinishInstall(N(installed))
		before := []State{r.State(N(installing)), r.State(N(installed))}

		setOutOfService(r, "fan: ticket 7", armedByHand, installing, installed, always)
		Equal(t, "the delivery", deliver(), true)
		out := offer{"OutOfService", false}
		await(armedByHand, out)
		await(always, out)
		Equal(t, "the state of those in use", []State{r.State(N(installing)), r.State(N(installed))}, before)

		// A release in the middle of an install leaves netboot armed.
		r.Release(N(installing))
		if r.Values.Output == "tinkerbell" && !hasPolicies {
			r.Expect(0, "status", "StillInService")
			deliver()
		}
		await(installing, out)
		if r.Values.Output == "wrought" {
			AwaitStatus(r, N(installing), "phase", "OutOfService")
			Equal(t, "the condition Ready", len(Condition(r.Get(Hardware, N(installing)), "Ready")), 0)
		}

		// A machine that is out is not in use, so a new board needs no approval.
		r.SetMAC(armedByHand, "02:00:00:00:99:01")
		Equal(t, "the delivery of a repair", deliver(), true)

		setOutOfService(r, "", armedByHand, installing, installed, always)
		Equal(t, "the delivery", deliver(), true)
		await(armedByHand, offer{"", false})
		await(installing, offer{"", false})
		await(always, offer{"", true})
		Equal(t, "the state of the one still in use", r.State(N(installed)), before[1])
		r.Release(N(installed))
		await(installed, offer{"", false})
	})
}

func TestOutOfServiceWaitsForAWorkflow(t *testing.T) {
	r := New(t, start(t), "tinkerbell", 1)
	r.Apply()
	r.SetWorkflow(N(0), "RUNNING")
	r.Arm(N(0), true)
	before := r.State(N(0))

	setOutOfService(r, "repair", 0)
	r.Expect(0, "apply", "hardware.tinkerbell.org/"+N(0)+"\n    + outOfService: \"repair\"\ndc1 in")
	r.Settled()
	Equal(t, "the state", r.State(N(0)), before)

	r.SetWorkflow(N(0), "FAILED")
	r.Expect(0, "status", "StillInService")
	r.Apply()
	r.Settled()
	r.Expect(0, "status", "OutOfService")
}
