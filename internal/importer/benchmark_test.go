package importer_test

import (
	"fmt"
	"runtime/debug"
	"testing"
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

// BenchmarkImport reads, converts, checks and writes, with the command's GC setting.
func BenchmarkImport(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	for format, generate := range map[string]func(int) []byte{"csv": csvOf, "yaml": yamlOf} {
		for _, machines := range []int{1000, 10_000, 50_000} {
			b.Run(fmt.Sprint(format, "/", machines), func(b *testing.B) {
				text := generate(machines)
				for b.Loop() {
					if _, result := imported(b, text, false); len(result.Findings) > 0 {
						b.Fatal(result.Findings[0])
					}
				}
			})
		}
	}
}
