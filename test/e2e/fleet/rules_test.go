package fleet

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet/values"
)

const validHardware = `
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata: {name: one}
spec:
  attributes:
    interfaces: {eth0: {mac: "02:00:00:00:00:0a"}}
    disks: {os: {device: /dev/sda}}
  instance:
    bootInterface: eth0
    installDisk: os
    bonds: {bond0: {members: [eth0]}}
    netboot: {ipxe: {url: "http://example.com/boot"}}
    interfaces: {bond0: {addresses: {a: {address: 10.0.0.1, prefix: 24, vlan: 1}}}}
`

// The server holds the rules within one object for those who write Hardware by hand.
func TestServerRefusesInvalidHardware(t *testing.T) {
	hardware := startWithCRD(t)
	for _, c := range []struct {
		field string
		value any
		want  string
	}{
		{"spec.instance.hostname", "valid", ""},
		{"spec.instance.bootInterface", "eth1", "bootInterface must name one of attributes.interfaces"},
		{"spec.instance.installDisk", "data", "installDisk must name one of attributes.disks"},
		{"spec.instance.bonds.bond0.members", []any{"eth0", "eth1"}, "each member of a bond must name"},
		{"spec.instance.interfaces.eth1", values.Tree{}, "each of instance.interfaces must name"},
		{"spec.instance.netboot.ipxe.script", "#!ipxe", "exclude each other"},
		{"spec", values.Tree{}, "needs an interface with a MAC, or instance.id"},
		{"spec.attributes.interfaces.eth0.mac", "02:00:00:00:00:0A", "eth0.mac in body should match"},
		{"spec.attributes.interfaces.eth0.mac", "02:00:00:00:00:0a ", "eth0.mac: Too long"},
		{"spec.attributes.disks.os.device", "/dev/../etc/passwd", "os.device in body should match"},
		{"spec.attributes.bmc.address", "999.1.1.1", "bmc.address in body should match"},
		{"spec.instance.hostname", "a_b", "hostname in body should match"},
		{"spec.instance.interfaces.bond0.addresses.a.address", "999.1.1.1", "a.address in body should match"},
		{"spec.instance.interfaces.bond0.addresses.a.vlan", 4095, "less than or equal to 4094"},
		{"spec.instance.netboot.allowPXE", true, `unknown field "spec.instance.netboot.allowPXE"`},
	} {
		var object values.Tree
		if err := yaml.Unmarshal([]byte(validHardware), &object); err != nil {
			t.Fatal(err)
		}
		set(object, strings.Split(c.field, "."), c.value)
		_, err := hardware.Create(t.Context(), &unstructured.Unstructured{Object: object}, strictDryRun)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v: got %v, want %q", c.field, c.value, err, c.want)
		}
	}
}
