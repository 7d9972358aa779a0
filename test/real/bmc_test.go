package real

import (
	"fmt"
	"time"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

const bmcFleet = `
values:
  models:
    server: {bmc: {secretName: login}}
  machines:
`

// withBMC is the values of bmcFleet's machine with a number, and more attributes.
func withBMC(name string, number int, bmc, attributes string) string {
	return fmt.Sprintf("    %s: {model: server, attributes: {interfaces: {eth0: {mac: %q}}, bmc: {%s}, %s}}\n", name, mac(number, 0), bmc, attributes)
}

func (f *fleet) createLogin() {
	f.t.Helper()
	f.Create(secrets, tester, `{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {username: admin, password: mock}}`)
}

// powerOff has Rufio turn a machine off, and returns how its Job ended.
func (f *fleet) powerOff(machine string) (end string) {
	f.t.Helper()
	f.Create(bmcJobs, tester, fmt.Sprintf(`{apiVersion: bmc.tinkerbell.org/v1alpha1, kind: Job, metadata: {name: %s},
  spec: {machineRef: {name: %s, namespace: %s}, tasks: [{powerAction: "off"}]}}`, machine, Field(f.Get(Tinkerbell, machine), "spec", "bmcRef", "name"), f.Name))
	Eventually(f.t, "whether the Job has ended", func() bool {
		job := f.Get(bmcJobs, machine)
		for i := 0; Field(job, "status", "conditions", i) != nil; i++ {
			if name := Field(job, "status", "conditions", i, "type"); name != "Running" && Field(job, "status", "conditions", i, "status") == "True" {
				end = name.(string)
			}
		}
		return end != ""
	}, true)
	return end
}

// expectPowerOff fails unless a Job turns off the machine's system, and none of its neighbours.
func (f *fleet) expectPowerOff(machine string, own *system, neighbours ...*system) {
	f.t.Helper()
	Equal(f.t, "the end of the Job", f.powerOff(machine), "Completed")
	Equal(f.t, "whether the machine is off", own.off.Load(), true)
	for _, neighbour := range neighbours {
		Equal(f.t, "whether a neighbour is off", neighbour.off.Load(), false)
	}
}

func playBMC(f *fleet) {
	const facts = "serial: SN1, memory: 64Gi, disks: {os: {device: /dev/sda, size: 480G, serial: DRIVE1}}"
	own, overIPv6 := &system{serial: "SN1", mac: mac(1, 0)}, new(system)
	virtual1, virtual2 := new(system), new(system)
	blade1, blade2 := &system{name: "blade 1"}, &system{name: "blade 2"}
	f.serveRedfish("https://127.0.1.1:443", own)
	f.serveRedfish("https://127.0.1.2:443", &system{serial: "SN2", mac: mac(12, 0)})
	f.serveRedfish("https://127.0.1.3:8001", virtual1)
	f.serveRedfish("https://127.0.1.3:8002", virtual2)
	f.serveRedfish("https://127.0.1.4:443", blade1, blade2)
	f.serveRedfish("https://[::1]:443", overIPv6)
	f.createLogin()
	f.apply(bmcFleet +
		withBMC("own", 1, "address: 127.0.1.1", facts) +
		withBMC("altered", 2, "address: 127.0.1.2", "serial: SN2, memory: 96Gi") +
		withBMC("virtual1", 3, "address: 127.0.1.3, port: 8001", "") +
		withBMC("virtual2", 4, "address: 127.0.1.3, port: 8002", "") +
		withBMC("virtual-down", 5, "address: 127.0.1.3, port: 8003", "") +
		withBMC("blade1", 6, "address: 127.0.1.4, systemName: blade 1", "") +
		withBMC("blade2", 7, "address: 127.0.1.4, systemName: blade 2", "") +
		withBMC("over-ipv6", 8, `address: "::1"`, ""))

	awaitInventory := func(f *fleet, machine string) {
		f.await(Tinkerbell, machine, "gofish", "status", "attributes", "outOfBand", "collectionMethod")
	}
	f.check("an inventory that matches", func(f *fleet) {
		awaitInventory(f, "own")
		f.awaitAttributes("own", "AttributesMatch")
		f.awaitReady("own", "Available")
	})
	f.check("an inventory that differs", func(f *fleet) {
		f.awaitFault("altered", "AttributesDiffer", "no port has the MAC "+mac(2, 0), "the memory is 64Gi, not 96Gi")
	})
	f.check("an inventory with nothing to compare", func(f *fleet) {
		awaitInventory(f, "blade2")
		f.awaitReady("blade2", "Available")
		f.awaitAttributes("blade2", "")
	})
	f.check("a power action", func(f *fleet) {
		f.expectPowerOff("own", own)
		if f.route == byController {
			f.await(Hardware, "own", "off", "status", "powerState")
		}
	})
	f.check("a BMC that is down is a fault, and nobody answers for it", func(f *fleet) {
		f.awaitFault("virtual-down", "BMCUnreachable")
		Equal(f.t, "the end of the Job", f.powerOff("virtual-down"), "Failed")
	})
	f.check("ports tell virtual BMCs apart", func(f *fleet) { f.expectPowerOff("virtual2", virtual2, virtual1) })
	f.check("system names tell blades apart", func(f *fleet) { f.expectPowerOff("blade2", blade2, blade1) })
	f.check("an IPv6 address", func(f *fleet) { f.expectPowerOff("over-ipv6", overIPv6) })
}

func playBMCScheme(f *fleet) {
	cases := []struct{ machine, bmc, listens string }{
		{"https", `address: "https://127.0.1.1"`, "https://127.0.1.1:443"},
		{"http", `address: "http://127.0.1.2"`, "http://127.0.1.2:80"},
		{"http-with-port", `address: "http://127.0.1.3", port: 8000`, "http://127.0.1.3:8000"},
	}
	values, systems := bmcFleet, make([]system, len(cases))
	for i, c := range cases {
		f.serveRedfish(c.listens, &systems[i])
		values += withBMC(c.machine, i+1, c.bmc, "")
	}
	f.createLogin()
	f.apply(values)
	for i, c := range cases {
		f.check(c.machine, func(f *fleet) { f.expectPowerOff(c.machine, &systems[i]) })
	}
}

// testSharedBMCAddress has the pairs in which one machine's drivers can reach the other's BMC.
func testSharedBMCAddress(f *fleet) {
	for _, c := range []struct{ name, first, second string }{
		{"the usual port and another", "address: 127.0.1.1", "address: 127.0.1.1, port: 8443"},
		{"443 and another port", "address: 127.0.1.1, port: 443", "address: 127.0.1.1, port: 8443, providers: [gofish]"},
		{"a system name on only one", "address: 127.0.1.1", "address: 127.0.1.1, systemName: blade 2"},
		{"a scheme on only one", "address: 127.0.1.1", `address: "https://127.0.1.1"`},
	} {
		f.check(c.name, func(f *fleet) {
			values := bmcFleet + withBMC("first", 1, c.first, "") + withBMC("second", 2, c.second, "")
			f.expect(testtool.Try(f.t, f.lab.wrought, append([]string{"vet"}, f.valueFlags(values)...)...), 1, "first", "second", "127.0.1.1")
		})
	}
}

// applyWithoutSecret applies a machine that clashes with no scenario's.
func applyWithoutSecret(f *fleet) *fleet {
	f.t.Helper()
	f.apply(bmcFleet + withBMC("n1", 99, "address: 127.0.9.9", ""))
	return f
}

func checkMissingSecret(f *fleet) {
	time.Sleep(time.Until(f.Get(BMC, "bmc-n1").GetCreationTimestamp().Add(time.Minute)))
	f.awaitFault("n1", "BMCNotReported")
}
