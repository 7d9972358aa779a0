package real

import (
	"context"
	"fmt"
	"strings"
	"sync"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// discover has an agent with an id report a MAC to a Tinkerbell that makes Hardware
// for unknown agents in the fleet's namespace. It returns that Hardware's name.
func (f *fleet) discover(id, mac string) string {
	f.t.Helper()
	server := f.lab.startTinkerbell(f.t, f.t, besideCore("--enable-smee=false", "--tink-server-auto-discovery-enabled", "--tink-server-auto-discovery-namespace="+f.Name)...)
	agent := f.agent(server, id)
	agent.report = fmt.Sprintf(`{memory: {total: 64GB}, network: [{name: eth0, mac: %q}], block: [{name: sda, size: 448GB}]}`, mac)

	// There is no work for the agent, so its call only ends when it gives up.
	ctx, giveUp := context.WithCancel(f.t.Context())
	var asking sync.WaitGroup
	asking.Go(func() { _, _ = agent.askForWork(ctx) })
	defer asking.Wait()
	defer giveUp()

	name := "discovery-" + strings.ReplaceAll(id, ":", "-")
	f.await(Tinkerbell, name, id, "spec", "agentID")
	return name
}

func playDiscovery(f *fleet) {
	f.check("an unknown machine boots in auto-proxy mode", func(f *fleet) { f.expectBoot(mac(1, 0), bootsInstaller, autoProxy) })
	name := f.discover(mac(1, 0), mac(1, 0))
	f.check("a discovered machine boots in auto-proxy mode", func(f *fleet) { f.expectBoot(mac(1, 0), bootsInstaller, autoProxy) })

	before := f.Get(Tinkerbell, name)
	imported := testtool.Run(f.t, f.lab.wrought, append([]string{"import", "--from-cluster"}, f.clusterFlags()...)...)
	f.apply(f.edit(imported, "  output: tinkerbell\n", ""))
	f.check("adoption keeps the object, its id and its report", func(f *fleet) {
		kept := func(o *Object) []any {
			return []any{o.GetUID(), Field(o, "spec", "agentID"), o.GetAnnotations()[agentAnnotation]}
		}
		Equal(f.t, "what is kept", kept(f.Get(Tinkerbell, name)), kept(before))
		f.awaitAttributes(name, "AttributesMatch")
		f.awaitReady(name, "Available")
	})
	f.check("an adopted machine boots in auto-proxy mode", func(f *fleet) { f.expectBoot(mac(1, 0), bootsInstaller, autoProxy) })
}

// playDuplicateMAC boots a known machine under another id, as from its second port.
func playDuplicateMAC(f *fleet) {
	f.apply(installFleet + machine("n1", 1, ""))
	duplicate := f.discover(mac(1, 1), mac(1, 0))
	f.check("Smee answers neither", func(f *fleet) { f.expectNoOffer(mac(1, 0)) })
	f.check("it is a fault", func(f *fleet) { f.awaitFault("n1", "DuplicateMAC", duplicate) })

	f.Delete(Tinkerbell, duplicate)
	f.check("deleting the other object ends it", func(f *fleet) {
		f.expectOffer(mac(1, 0), "198.18.0.11")
		f.awaitReady("n1", "Available")
	})
}
