package real

import (
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

func playOutOfService(f *fleet) {
	out := func(machine string) string {
		return f.edit(machine, "pool: nodes", "pool: nodes\n      outOfService: repair")
	}
	// The provider takes the free machine whose name comes first.
	a, b, c := machine("a", 1, "netboot: {policy: always}"), machine("b", 2, ""), machine("c", 3, "")
	f.apply(installFleet + out(a) + b + c)
	f.createCluster()

	f.check("it is not offered the installer", func(f *fleet) { f.expectBoot(mac(1, 0), bootsFromDisk, dhcpModes...) })

	f.claimWith("first", "{}", "b")
	f.awaitWorkflow("first", "PENDING")
	before := f.State("b")
	f.apply(installFleet + out(a) + out(b) + c)
	f.check("a claim goes on", func(f *fleet) {
		Equal(f.t, "the state", f.State("b"), before)
		f.expectBoot(mac(2, 0), bootsInstaller, reservation)
	})

	f.release("first")
	f.check("it goes out when it is released", func(f *fleet) {
		f.await(Tinkerbell, "b", "OutOfService", "metadata", "labels", OwnerName)
		f.expectBoot(mac(2, 0), bootsFromDisk, reservation)
	})
	f.claimWith("second", "{}", "c")

	f.apply(installFleet + out(a) + b + c)
	f.claimWith("third", "{}", "b")
}
