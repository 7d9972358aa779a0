package real

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "wrought.dev/wrought/test/harness/testcluster"
)

const agentAnnotation = "tinkerbell.org/agent-attributes"

// reportOf is what the agent sees of installFleet's first machine, with drives of two sizes.
func reportOf(sda, sdb string) string {
	return fmt.Sprintf(`{memory: {total: 64GB, usable: 63GB}, network: [{name: eth0, mac: %q}], product: {serialNumber: unknown},
  block: [{name: sda, size: %s, serialNumber: unknown}, {name: sdb, size: %s, serialNumber: unknown}]}`, mac(1, 0), sda, sdb)
}

func playAgentReport(f *fleet) {
	f.apply(installFleet + machine("n1", 1, ""))
	install := func(report string) {
		f.createWorkflow("n1")
		agent := f.agent(f.lab.core, mac(1, 0))
		agent.report = report
		agent.finish(agent.begin(), 1)
		f.awaitWorkflow("n1", "SUCCESS")
		f.Delete(workflows, "n1")
	}
	f.check("no report gives no condition", func(f *fleet) { f.awaitAttributes("n1", "") })

	install(reportOf("448GB", "2TB"))
	f.check("disks that traded paths are a fault", func(f *fleet) { f.awaitFault("n1", "InstallDiskChanged", "/dev/sdb is another drive (2TB)") })

	repaired := reportOf("2TB", "448GB")
	install(repaired)
	f.check("a stale report names the remedy", func(f *fleet) {
		f.awaitFault("n1", "InstallDiskChanged", "kubectl -n "+f.Name+" annotate hardware.tinkerbell.org n1 "+agentAnnotation+"-")
	})

	f.Update(Tinkerbell, "n1", "kubectl-annotate", func(o *Object) {
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", agentAnnotation)
	})
	install(repaired)
	f.check("the remedy works", func(f *fleet) {
		report, _ := Field(f.Get(Tinkerbell, "n1"), "metadata", "annotations", agentAnnotation).(string)
		mustContain(f.t, "the report", report, `{"name":"sdb","size":"448GB"`)
		f.awaitAttributes("n1", "AttributesMatch")
		f.awaitReady("n1", "Available")
	})
}
