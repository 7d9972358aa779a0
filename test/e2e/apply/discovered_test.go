package apply

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// discover makes the Hardware that Tinkerbell would for an agent's report, in YAML.
func discover(t *testing.T, in Namespace, name, id, report string) {
	t.Helper()
	var seen struct{ NetworkInterfaces []struct{ MAC string } }
	encoded, err := yaml.YAMLToJSON([]byte(report))
	if err != nil || yaml.Unmarshal(encoded, &seen) != nil {
		t.Fatal("the report is not YAML:", err)
	}
	ports := ""
	for _, port := range seen.NetworkInterfaces {
		ports += fmt.Sprintf("{dhcp: {mac: %q}},", port.MAC)
	}
	in.Create(Tinkerbell, "tinkerbell", fmt.Sprintf(`
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata: {name: %s, labels: {tinkerbell.org/auto-discovered: "true"}, annotations: {tinkerbell.org/agent-attributes: %q}}
spec: {agentID: %q, auto: {}, interfaces: [%s]}`, name, encoded, id, ports))
}

func TestReplacingWhatWasDiscovered(t *testing.T) {
	const mac, other = "02:00:00:00:00:00", "02:00:00:00:ff:00"
	const report = `{networkInterfaces: [{name: eth0, mac: "` + mac + `"}, {name: eth1, mac: "` + other + `"}]}`
	cluster := startWithTinkerbell(t)
	found := cluster.Namespace(t, "found")

	for _, output := range outputs {
		Run(t, cluster, "the MAC is freed first, and the id last/"+output, output, 1, func(t *testing.T, r *Rig) {
			discover(t, found, "d", mac, report)
			r.Expect(2, "plan --exit-code", "delete hardware.tinkerbell.org/d", "namespace found")
			var states []string
			r.OnWrite(func(request *http.Request) int {
				if strings.HasSuffix(request.URL.Path, "/hardware/"+N(0)) {
					states = append(states, fmt.Sprint(Field(found.Get(Tinkerbell, "d"), "spec", "agentID"), Field(found.Get(Tinkerbell, "d"), "spec", "interfaces")))
				}
				return 0
			})
			r.Expect(0, "apply", "1 deleted")
			Equal(t, "the discovered Hardware as the machine is written", states, []string{mac + "[]"})
			Equal(t, "what is left of it", len(found.List(Tinkerbell)), 0)
			r.Settled()
		})
	}

	Run(t, cluster, "the next apply finishes a failed one", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		discover(t, found, "d", mac, report)
		for _, failing := range []string{"/hardware/" + N(0), "DELETE"} {
			r.OnWrite(func(request *http.Request) int {
				if request.Method == failing || strings.HasSuffix(request.URL.Path, failing) {
					return http.StatusBadRequest
				}
				return 0
			})
			r.Expect(1, "apply", "1 failed")
			Equal(t, "the discovered Hardware", len(found.List(Tinkerbell)), 1)
		}
		r.Kubeconfig = cluster.Kubeconfig
		r.Expect(0, "apply", "0 created, 0 changed, 1 deleted")
	})

	Run(t, cluster, "a claim after the plan stops it", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		discover(t, found, "d", mac, report)
		r.OnWrite(func(*http.Request) int {
			found.Claim("d", "cp-1")
			return 0
		})
		r.Expect(1, "apply", "has been claimed or edited since the plan", "not applied")
		Equal(t, "its MAC", Field(found.Get(Tinkerbell, "d"), "spec", "interfaces", 0, "dhcp", "mac"), any(mac))
	})

	Run(t, cluster, "what someone uses or has edited stays", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		cluster.InstallWorkflows(t)
		discover(t, found, "d", other, report)
		found.SetWorkflow("d", "RUNNING")
		refused(r, "", "would replace hardware.tinkerbell.org/d in namespace found, which is being installed")
		r.Expect(0, "plan --allow-in-use="+N(0))
		found.Update(Tinkerbell, "d", "kubectl-edit", func(o *Object) { Set(o, "#cloud-config", "spec", "userData") })
		refused(r, "--allow-in-use", "clash", "has been claimed or edited")
	})

	Run(t, cluster, "another machine with one of its MACs stays", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Machine(0).Attributes.Interfaces["usb"] = schemas.InterfaceValues{MAC: "be:3a:f2:b6:05:9f"}
		r.Machine(0).Instance.BootInterface = "eth0"
		discover(t, found, "d", other, `{networkInterfaces: [{mac: "`+other+`"}, {mac: "be:3a:f2:b6:05:9f"}]}`)
		refused(r, "", "MAC be:3a:f2:b6:05:9f is also on hardware.tinkerbell.org/d")
	})
}

func TestAddDiscovered(t *testing.T) {
	r := New(t, startWithTinkerbell(t), "tinkerbell", 0)
	fleet := testtool.WriteFile(t, "fleet.yaml", []byte(`
values:
  models:
    bare: {arch: x86_64, vendor: Dell, disks: {os: {device: /dev/sda}}}
    large: {model: R650, memory: 512Gi}
    small:
      vendor: Dell
      model: R650
      memory: 256G
      disks: {boot: {device: /dev/disk/by-path/pci-0000:01:00.0-ata-1, size: 480G}, a: {size: 1920G}, b: {size: 1920G}}
  pools:
    workers: {instance: {installDisk: boot}}
  networks:
    nodes: {cidr: 10.0.0.0/24}
  machines:
    old: {attributes: {interfaces: {eth0: {mac: "02:00:00:00:09:00"}}}}`))
	add := func(status int, flags string, texts ...string) testtool.Result {
		t.Helper()
		result := testtool.Try(t, r.Program(), append([]string{"add", "--discovered", "-f", fleet, "--kubeconfig", r.Kubeconfig, "--cache-dir", r.CacheDir}, strings.Fields(flags)...)...)
		for _, text := range append(texts, "") {
			if result.Status != status || !strings.Contains(result.Stderr, text) {
				t.Fatalf("add %s: want status %d and %q, got status %d and\n%s", flags, status, text, result.Status, result.Stderr)
			}
		}
		return result
	}
	ports := func(n int) string {
		return fmt.Sprintf(`networkInterfaces: [{name: eth1, mac: "02:00:00:00:0%[1]d:01"}, {name: eth0, mac: "02:00:00:00:0%[1]d:00"},
  {name: docker0, mac: "02:42:00:00:0%[1]d:00"}, {name: enp0s20u1, mac: "be:3a:f2:b6:05:9f"}]`, n)
	}
	dell := `{product: {vendor: Dell Inc., name: PowerEdge R650, serialNumber: 7XK0001}, memory: {total: 256GB, usable: 252GB}, ` + ports(1) + `,
  blockDevices: [{name: sda, size: 2TB, serialNumber: A}, {name: sdb, size: 448GB, serialNumber: B, wwn: "0x5000c500a1b2c3d4"}, {name: sdc, size: 2TB}, {name: sdd, size: ""}]}`
	discover(t, r.Namespace, "dell", "02:00:00:00:01:01", dell)
	discover(t, r.Namespace, "dell-again", "02:00:00:00:01:00", dell)
	for n, id := range []string{"02:00:00:00:02:00", "sled-b"} {
		discover(t, r.Namespace, fmt.Sprint("twin", n), id, `{product: {vendor: Supermicro, name: SYS-2029, serialNumber: CHASSIS1}, memory: {total: 64GB}, `+ports(n+2)+`,
  cpu: {totalCores: 16, totalThreads: 32, processors: [{vendor: AuthenticAMD, model: EPYC 7302P}]},
  blockDevices: [{name: sda, size: 448GB, driveType: SSD, serialNumber: unknown, wwn: unknown}, {name: nvme0n1, size: 4TB}, {name: sr0, size: 1GB, driveType: ODD}]}`)
	}
	discover(t, r.Namespace, "known", "02:00:00:00:09:01", "{"+ports(9)+"}")

	// The twins have two disks, and nothing says which to erase.
	result := add(1, "--network nodes", "metal/dell-again: note: skipped, since it is the same machine as metal/dell", "metal/known: note: skipped, since the fleet has it as old",
		"metal/twin0: node-020000000200: instance.installDisk: is missing; name the disk to erase, one of nvme0n1, sda", "left out the serial CHASSIS1")
	Equal(t, "the values", "\n"+result.Stdout, `
values:
  models:
    sys-2029:
      arch: x86_64
      vendor: Supermicro
      model: SYS-2029
      cpu: {model: "EPYC 7302P", sockets: 1, cores: 16, threads: 32}
      memory: "64Gi"
      disks:
        nvme0n1: {device: /dev/nvme0n1, size: "4Ti", type: nvme}
        sda: {device: /dev/sda, size: "448Gi", type: ssd}
  machines:
    node-020000000200:
      model: sys-2029
      attributes:
        interfaces:
          eth0: {mac: "02:00:00:00:02:00"}
          eth1: {mac: "02:00:00:00:02:01"}
      instance:
        bootInterface: eth0
        interfaces:
          eth0: {addresses: {nodes: 10.0.0.2}}
    node-020000000300:
      model: sys-2029
      attributes:
        interfaces:
          eth0: {mac: "02:00:00:00:03:00"}
          eth1: {mac: "02:00:00:00:03:01"}
      instance:
        id: sled-b
        bootInterface: eth0
        interfaces:
          eth0: {addresses: {nodes: 10.0.0.3}}
    node-7xk0001:
      model: small
      attributes:
        serial: "7XK0001"
        interfaces:
          eth0: {mac: "02:00:00:00:01:00"}
          eth1: {mac: "02:00:00:00:01:01"}
        disks: {boot: {serial: B, wwn: "0x5000c500a1b2c3d4"}}
      instance:
        bootInterface: eth1
        interfaces:
          eth1: {addresses: {nodes: 10.0.0.1}}
`)

	if result := add(0, "twin0 --install-disk /dev/sda"); !strings.Contains(result.Stdout, "installDisk: sda") {
		t.Errorf("the install disk is not the flag's:\n%s", result.Stdout)
	}
	Equal(t, "the values", add(1, "twin0 --model small", "has no drive that fits the disk a of model small").Stdout, "")
	// The model's only disk is not the machine's only one.
	add(1, "dell --model bare", "name the disk to erase, one of os, sdb, sdc")
	add(0, "dell --pool workers")
	add(0, "-n other", "metal/dell: note: skipped, since it is outside namespace other", "there is no new machine")
}
