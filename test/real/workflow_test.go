package real

import (
	"fmt"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

// installFleet has machines with all that an install needs. Scenarios add more.
const installFleet = `
values:
  networks:
    nodes: {cidr: 198.18.0.0/24}
  models:
    server:
      firmware: bios
      memory: 64Gi
      location: {rack: r1}
      disks: {data: {device: /dev/sda, size: 1920G}, os: {device: /dev/sdb, size: 480G}}
  pools:
    nodes: {instance: {installDisk: os, os: {distro: ubuntu, version: "24.04"}}}
  machines:
`

// machine is the values of installFleet's machine with a number. Its label role
// is its name, and fields are added to its instance.
func machine(name string, number int, fields string) string {
	return fmt.Sprintf(`
    %[1]s:
      model: server
      pool: nodes
      labels: {role: %[1]s}
      attributes: {interfaces: {eth0: {mac: %[2]q}}}
      instance: {interfaces: {eth0: {addresses: {nodes: 198.18.0.%[3]d}}}, %[4]s}
`, name, mac(number, 0), 10+number, fields)
}

// inAnotherRack is the values with a change that is harmless even during an install.
func (f *fleet) inAnotherRack(values string) string {
	f.t.Helper()
	return f.edit(values, "rack: r1", "rack: r2")
}

const installTemplate = `
apiVersion: tinkerbell.org/v1alpha1
kind: Template
metadata: {name: install}
spec:
  data: |
    version: "0.1"
    name: install
    global_timeout: 600
    tasks:
      - name: os
        worker: "{{ .hardware.spec.agentID }}"
        actions:
          - name: write-image
            image: example.com/write
            timeout: 600
            environment:
              DISK: "{{ index .Hardware.Disks 0 }}"
              MEMORY: '{{ (index .hardware.metadata.annotations "wrought.dev/spec" | fromJson).attributes.memory }}'
          - {name: set-up-boot, image: example.com/boot, timeout: 600}
`

// createWorkflow makes a Workflow with a machine's name, and waits until it has armed the machine.
func (f *fleet) createWorkflow(machine string) {
	f.t.Helper()
	if f.Get(Template, "install") == nil {
		f.Create(Template, tester, installTemplate)
	}
	f.Create(workflows, tester, fmt.Sprintf(`{apiVersion: tinkerbell.org/v1alpha1, kind: Workflow, metadata: {name: %s},
  spec: {templateRef: install, hardwareRef: %[1]s, bootOptions: {toggleAllowNetboot: true}}}`, machine))
	f.awaitWorkflow(machine, "PENDING")
}

func (f *fleet) awaitWorkflow(name, state string) {
	f.t.Helper()
	f.await(workflows, name, state, "status", "state")
}

func playWorkflow(f *fleet) {

	values := installFleet + machine("running", 1, "") + machine("done", 2, "") + machine("idle", 3, "")
	f.apply(values)
	f.createWorkflow("running")
	f.createWorkflow("done")
	first := f.agent(f.lab.core, mac(1, 0)).begin()
	done := f.agent(f.lab.core, mac(2, 0))
	done.finish(done.begin(), 1)
	f.awaitWorkflow("done", "SUCCESS")

	f.check("the template reads the install disk and the carried spec", func(f *fleet) {
		Equal(f.t, "the action's environment", first.Environment, []string{"DISK=/dev/sdb", "MEMORY=64Gi"})
	})
	f.check("a running Workflow is Provisioning", func(f *fleet) { f.awaitReady("running", "Provisioning") })
	f.check("a succeeded Workflow is Provisioned", func(f *fleet) { f.awaitReady("done", "Provisioned") })
	f.check("a machine with no Workflow is Available", func(f *fleet) { f.awaitReady("idle", "Available") })

	values = f.inAnotherRack(values)
	f.apply(values)
	f.check("an apply keeps a running install armed", func(f *fleet) { f.expectBoot(mac(1, 0), bootsInstaller, reservation) })
	f.check("an apply keeps an installed machine disarmed", func(f *fleet) { f.expectBoot(mac(2, 0), bootsFromDisk, reservation) })
	f.check("an installed machine may be given another OS", func(f *fleet) {
		f.apply(f.edit(values, machine("done", 2, ""), machine("done", 2, `os: {version: "26.04"}`)))
		f.awaitMetadata("198.18.0.12", "meta-data/operating-system/version", "26.04")
		f.apply(values)
	})
	if f.route == byTimoni {
		return // the guards below are those of wrought apply
	}

	for i, name := range []string{"running", "done"} {
		f.check("prune spares the machine that is "+name, func(f *fleet) {
			f.expect(f.tryWroughtApply(f.edit(values, machine(name, i+1, ""), ""), "--prune"), 1, name)
			for _, resource := range f.route.hardware() {
				object := f.Get(resource, name)
				Equal(f.t, "whether it stays in "+resource.Group, object != nil && object.GetDeletionTimestamp() == nil, true)
			}
		})
	}
	values = f.edit(values, machine("idle", 3, ""), "")
	f.check("prune deletes the machine that is idle", func(f *fleet) {
		f.expect(f.tryWroughtApply(values, "--prune"), 0)
		f.await(Tinkerbell, "idle", nil, "kind")
	})
	renamed := f.edit(values, machine("done", 2, ""), machine("done", 2, "hostname: other"))
	f.check("a change to an installed machine is refused", func(f *fleet) { f.expect(f.tryWroughtApply(renamed), 1, "done", "approve") })
	f.check("an approved change goes through", func(f *fleet) {
		f.apply(f.edit(renamed, "    done:\n", "    done:\n      approve: ticket 1\n"))
		f.awaitMetadata("198.18.0.12", "meta-data/hostname", "other")
	})
}

func playFailedWorkflow(f *fleet) {
	f.apply(installFleet + machine("failed", 1, "") + machine("timed-out", 2, ""))
	for i, c := range []struct{ machine, state string }{{"failed", "FAILED"}, {"timed-out", "TIMEOUT"}} {
		f.check(c.machine, func(f *fleet) {
			f.createWorkflow(c.machine)
			agent := f.agent(f.lab.core, mac(i+1, 0))
			agent.finish(agent.begin(), 0)
			agent.tell(agent.begin(), c.state)
			f.awaitWorkflow(c.machine, c.state)
			f.awaitFault(c.machine, "InstallFailed", "set-up-boot")
		})
	}
}
