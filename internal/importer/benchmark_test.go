package importer_test

import (
	"fmt"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

func csvOf(machines int) []byte {
	text := []byte("hostname,bmc_ip,bmc_username,bmc_password,mac,ip_address,netmask,gateway,nameservers,labels,disk\n")
	for i := range machines {
		text = fmt.Appendf(text, "node-%[1]d,10.200.%[2]d.%[3]d,root,example-%[1]d,02:00:00:00:%02[2]X:%02[3]X,10.1.%[2]d.%[3]d,255.255.255.0,10.1.%[2]d.1,10.0.0.53|10.0.1.53,type=%[4]s,/dev/sda\n",
			i, i/250, i%250+2, []string{"cp", "worker", "worker"}[i%3])
	}
	return text
}

func yamlOf(machines int) (text []byte) {
	for i := range machines {
		text = fmt.Appendf(text, `---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  name: node-%[1]d
  namespace: metal
  labels:
    type: %[4]s
spec:
  disks:
    - device: /dev/sda
  interfaces:
    - dhcp:
        arch: x86_64
        hostname: node-%[1]d
        ip:
          address: 10.1.%[2]d.%[3]d
          gateway: 10.1.%[2]d.1
          netmask: 255.255.255.0
        lease_time: 86400
        mac: "02:00:00:00:%02[2]x:%02[3]x"
        name_servers:
          - 10.0.0.53
        uefi: true
      netboot:
        allowPXE: true
        allowWorkflow: true
  metadata:
    instance:
      hostname: node-%[1]d
      id: "02:00:00:00:%02[2]x:%02[3]x"
`, i, i/250, i%250+2, []string{"cp", "worker", "worker"}[i%3])
	}
	return text
}

func BenchmarkImport(b *testing.B) {
	wrought := testtool.Built(b, "wrought")
	for _, format := range []struct {
		name     string
		generate func(machines int) []byte
	}{{"csv", csvOf}, {"yaml", yamlOf}} {
		for _, machines := range []int{1000, 10_000, 50_000} {
			b.Run(fmt.Sprintf("from=%s/machines=%d/by=wrought", format.name, machines), func(b *testing.B) {
				testtool.Measure(b, 0, wrought, "import", testtool.WriteFile(b, "hardware."+format.name, format.generate(machines)))
			})
		}
	}
}
