package real

import (
	"strings"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

func playProvider(f *fleet) {
	server := new(system)
	f.serveRedfish("https://127.0.1.1:443", server)
	f.createLogin()
	values := installFleet + machine("always", 2, "netboot: {policy: always}") +
		f.edit(machine("n1", 1, `userData: "#cloud-config\n"`), "attributes: {", "attributes: {bmc: {address: 127.0.1.1, secretName: login}, ")
	// The mock BMC has no drive of that size.
	values = f.edit(values, "data: {device: /dev/sda, size: 1920G}", "data: {device: /dev/sda}")
	f.apply(values)
	f.createCluster()

	f.claim("n1")
	f.awaitWorkflow("n1", "PENDING")
	agent := f.agent(f.lab.core, mac(1, 0))
	first := agent.begin()
	f.check("the install erases the install disk", func(f *fleet) {
		mustContain(f.t, "the first action's environment", strings.Join(first.Environment, "\n"), "DEST_DISK=/dev/sdb\n")
	})
	f.check("a claimed machine is Provisioning", func(f *fleet) { f.awaitReady("n1", "Provisioning") })

	f.claim("always")
	f.awaitWorkflow("always", "PENDING")
	always := f.agent(f.lab.core, mac(2, 0))
	f.finishInstall("always", always, always.begin())

	before := f.State("n1")
	values = f.inAnotherRack(values)
	f.apply(values)
	f.check("an apply during the install keeps all state", func(f *fleet) {
		Equal(f.t, "the state", f.State("n1"), before)
		f.expectBoot(mac(1, 0), bootsInstaller, reservation)
		f.awaitMetadata("198.18.0.11", "user-data", JoinSecret)
	})
	f.check("always does not arm an installed machine", func(f *fleet) { f.expectBoot(mac(2, 0), bootsFromDisk, dhcpModes...) })

	f.finishInstall("n1", agent, first)
	f.check("an installed machine is Provisioned and disarmed", func(f *fleet) {
		f.awaitReady("n1", "Provisioned")
		f.expectBoot(mac(1, 0), bootsFromDisk, reservation)
	})

	f.release("n1")
	f.check("a released machine is off and Available", func(f *fleet) {
		Equal(f.t, "whether it is off", server.off.Load(), true)
		f.awaitReady("n1", "Available")
	})
	f.check("the values' user data returns after the release", func(f *fleet) {
		f.apply(values)
		f.awaitMetadata("198.18.0.11", "user-data", "#cloud-config\n")
	})
}

func playProviderFaults(f *fleet) {
	f.apply(installFleet + machine("failing", 1, "") + machine("never", 2, "netboot: {policy: never}") +
		f.edit(machine("no-address", 3, ""), "interfaces: {eth0: {addresses: {nodes: 198.18.0.13}}}, ", ""))
	f.createCluster()

	f.claim("failing")
	f.awaitWorkflow("failing", "PENDING")
	agent := f.agent(f.lab.core, mac(1, 0))
	agent.tell(agent.begin(), "FAILED")
	f.check("a failed install is a fault", func(f *fleet) { f.awaitFault("failing", "InstallFailed", "stream image") })
	f.release("failing")
	f.check("a machine left armed is a fault", func(f *fleet) {
		f.expectBoot(mac(1, 0), bootsInstaller, reservation)
		f.awaitFault("failing", "LeftArmed")
	})

	f.check("a claim with no boot address is a fault", func(f *fleet) {
		f.claim("no-address")
		f.awaitFault("no-address", "NoBootAddress")
	})

	f.claim("never")
	if f.route == byController {
		// The controller can only undo the Workflow's write.
		f.awaitWorkflow("never", "PENDING")
		f.await(Tinkerbell, "never", false, "spec", "interfaces", 0, "netboot", "allowPXE")
	} else {
		// The admission policy refuses that write.
		f.awaitWorkflow("never", "FAILED")
	}
	f.check("never holds against a claim", func(f *fleet) {
		f.expectBoot(mac(2, 0), bootsFromDisk, dhcpModes...)
	})
	f.check("a claim that hangs on never is a fault", func(f *fleet) { f.awaitFault("never", "NetbootForbidden") })
}
