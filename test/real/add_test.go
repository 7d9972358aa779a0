package real

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// playAddDiscovered brings a machine into the values while its installer waits for work.
func playAddDiscovered(f *fleet) {
	id, name := mac(1, 1), "node-7xk0001"
	server := f.lab.startTinkerbell(f.t, f.t, besideCore("--enable-smee=false", "--tink-server-auto-discovery-enabled", "--tink-server-auto-discovery-namespace="+f.Name)...)
	agent := f.agent(server, id)
	agent.report = fmt.Sprintf(`{product: {serialNumber: 7XK0001}, memory: {total: 64GB, usable: 63GB}, cpu: {totalCores: 16, processors: [{model: EPYC}]},
  network: [{name: eth0, mac: %q}, {name: eth1, mac: %q}], block: [{name: sda, size: 2TB}, {name: sdb, size: 448GB, serialNumber: D2}]}`, mac(1, 0), id)
	ctx, giveUp := context.WithCancel(f.t.Context())
	var asking sync.WaitGroup
	asking.Go(func() {
		for ctx.Err() == nil {
			_, _ = agent.askForWork(ctx)
		}
	})
	defer asking.Wait()
	defer giveUp()
	discovered := "discovery-" + strings.ReplaceAll(id, ":", "-")
	f.await(Tinkerbell, discovered, id, "spec", "agentID")

	add := func(values string) string {
		return testtool.Run(f.t, f.lab.wrought, slices.Concat([]string{"add", "--discovered", "--pool", "nodes", "--network", "nodes"}, f.clusterFlags(), f.valueFlags(values))...)
	}
	added := add(installFleet)
	mustContain(f.t, "the values", added, name+":", "model: server", "cores: 16", "os: {serial: D2}", "bootInterface: eth1")
	values := installFleet + strings.TrimPrefix(added, "values:\n  machines:\n")
	f.check("a second run adds nothing", func(f *fleet) { Equal(f.t, "the values", add(values), "") })

	f.apply(values)
	if f.route == byTimoni {
		f.check("Timoni leaves a duplicate, which is a fault", func(f *fleet) { f.awaitFault(name, "DuplicateMAC", discovered) })
		f.expect(f.tryWroughtApply(values), 0, "1 deleted")
	}
	f.check("the machine takes the discovered one's place", func(f *fleet) {
		f.expectOffer(id, "198.18.0.1")
		f.awaitReady(name, "Available")
		Equal(f.t, "the number of Hardware", len(f.List(Tinkerbell)), 1)
	})
}
