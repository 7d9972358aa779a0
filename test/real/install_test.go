package real

import (
	"fmt"
	"strings"

	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testmachine"
	. "wrought.dev/wrought/test/harness/testrig"
)

const (
	fleetTemplate = "wrought-install.dc1"
	awkwardKey    = "ssh-ed25519 AAAA \"'`$(x) {{ .y }} <&>"
	awkwardScript = "#!/bin/sh\n\techo \"'`$(x)` {{ .y }} \\n %s é😀\r\n\n"
)

func playInstall(f *fleet) {
	values := f.edit(installFleet, "values:\n", "values:\n  install: {image: 'http://example.com/os.raw.gz'}\n")
	for i, name := range []string{"standalone", "annotated", "of-the-cluster"} {
		own := machine(name, i+1, fmt.Sprintf(`sshKeys: [%+q], vendorData: %+q, userData: "#cloud-config\n"`, awkwardKey, awkwardScript))
		values += f.edit(own, "attributes: {", fmt.Sprintf("attributes: {disks: {os: {serial: OS%d}}, ", i+1))
	}
	f.apply(f.edit(values, "    annotated:\n", "    annotated:\n      annotations: {hardware.tinkerbell.org/capt-template-override: "+fleetTemplate+"}\n"))
	f.createCluster()

	f.check("a standalone Workflow", func(f *fleet) {
		f.Create(workflows, tester, fmt.Sprintf(`{apiVersion: tinkerbell.org/v1alpha1, kind: Workflow, metadata: {name: standalone},
  spec: {templateRef: %s, hardwareRef: standalone, bootOptions: {toggleAllowNetboot: true}}}`, fleetTemplate))
		f.install("standalone", 1, "#cloud-config\n")
	})
	f.check("the provider, by the Hardware's annotation", func(f *fleet) {
		f.claim("annotated")
		f.install("annotated", 2, JoinSecret)
		f.await(Tinkerbell, "annotated", "true", "metadata", "annotations", Provisioned)
	})
	f.check("the provider, by the cluster's reference", func(f *fleet) {
		f.Update(tinkerbellClusters, "c1", tester, func(o *Object) { Set(o, fleetTemplate, "spec", "templateOverrideRef", "name") })
		f.claim("of-the-cluster")
		f.install("of-the-cluster", 3, JoinSecret)
	})
}

// install plays the agent of a made-up machine, whose kernel has swapped its disks.
func (f *fleet) install(name string, number int, userData string) {
	f.t.Helper()
	m := testmachine.New(f.t)
	m.Address = fmt.Sprint("198.18.0.", 10+number)
	m.Write("proc/cmdline", fmt.Sprintf("grpc_authority=%s:42113 worker_id=%s\n", f.lab.core.address, mac(number, 0)))
	m.AddDisk("sda", testmachine.SCSI(fmt.Sprint("OS", number), ""))
	m.AddDisk("sdb", testmachine.SCSI("DATA", ""))

	f.awaitWorkflow(name, "PENDING")
	f.awaitMetadata(m.Address, "user-data", userData)
	agent := f.agent(f.lab.core, mac(number, 0))
	for next := (action{}); next.Name != "reboot"; agent.tell(next, "SUCCESS") {
		switch next = agent.begin(); next.Name {
		case "write-image":
			Equal(f.t, "the writer's environment", next.Environment, []string{"COMPRESSED=true", "DEST_DISK=/dev/wrought/disk", "IMG_URL=http://example.com/os.raw.gz"})
			Equal(f.t, "the disk that is erased", m.Read("dev/wrought/disk"), "sda")
			m.AddPartition("sda", "sda1", 1, "etc/cloud/cloud.cfg")
		case "reboot":
			Equal(f.t, "the last command", next.Command, []string{"reboot", "-f"})
		default:
			f.expect(m.Run(next.Command, next.Environment), 0)
		}
	}
	f.awaitWorkflow(name, "SUCCESS")

	network := f.Get(Tinkerbell, name).GetAnnotations()["wrought.dev/network-config"]
	mustContain(f.t, "the network config", network, m.Address+"/24")
	for file, want := range map[string]string{
		"cloud.cfg.d/99_wrought_network.cfg": network,
		"wrought/user-data":                  userData,
		"wrought/vendor-data.given":          awkwardScript,
		"wrought/meta-data":                  fmt.Sprintf("instance-id: %q\nhostname: %q\nlocal-hostname: %[2]q\npublic-keys:\n  - %q\n", mac(number, 0), name, awkwardKey),
	} {
		Equal(f.t, file, m.Read("sda1/etc/cloud/"+file), want)
	}
	Equal(f.t, "whether the Workflow shows the provider's secret", strings.Contains(fmt.Sprint(f.Get(workflows, name).Object), "join-secret"), false)
}
