package machine

import (
	"encoding/json"
	"testing"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/kube"
)

func object(t *testing.T, kind kube.Kind, text string) *kube.Object {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	o := new(kube.Object)
	o.APIVersion, o.Kind = kind.APIVersion(), kind.Kind
	if err := json.Unmarshal(data, o); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestCompareAttributes(t *testing.T) {
	const twoDisks = `disks: {a: {size: 960G}, b: {size: 960G, serial: S2}}`
	for _, c := range []struct{ name, declared, observed, want string }{
		{"nothing is observed", `serial: A, memory: 1Gi, interfaces: {e: {mac: "02:00:00:00:00:01"}}, ` + twoDisks, ``, ""},
		{"the chassis has the serial", `serial: ab1`, `product: {serialNumber: X}, chassis: {serialNumber: "AB1 "}`, ""},
		{"another serial", `serial: A`, `product: {serialNumber: B}`, "the serial is B, not A"},
		{"a MAC in capitals among others", `interfaces: {e: {mac: "02:00:00:00:00:0a"}}`, `networkInterfaces: [{ports: [{mac: 02-00-00-00-00-0B}, {mac: 02-00-00-00-00-0A}]}]`, ""},
		{"a swapped NIC", `interfaces: {e: {mac: "02:00:00:00:00:0a"}}`, `networkInterfaces: [{ports: [{mac: "02:00:00:00:00:0b"}]}]`, "no port has the MAC 02:00:00:00:00:0a"},
		{"memory under a decimal name", `memory: 512G`, `memory: {totalBytes: 549755813888}`, ""},
		{"one module of 32 is dead", `memory: 512Gi`, `memory: {totalBytes: 532575944704}`, "the memory is 496Gi, not 512Gi"},
		{"a disk with a serial gets its own drive", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S2}, {sizeBytes: 960197124096, serialNumber: S1}]`, ""},
		{"a swapped disk", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S1}, {sizeBytes: 960197124096, serialNumber: S3}]`, "no drive matches the disk b (960G S2)"},
		{"a pulled disk", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S2}]`, "no drive matches the disk a (960G)"},
		{"a BMC that reports no serials", twoDisks, `blockDevices: [{sizeBytes: 960197124096}, {sizeBytes: 960197124096}]`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := Machine{
				Hardware:   object(t, kube.Hardware, "spec: {attributes: {"+c.declared+"}}"),
				Tinkerbell: object(t, kube.TinkerbellHardware, "status: {attributes: {outOfBand: {"+c.observed+"}}}"),
			}
			if err := TrimStatus(m.Tinkerbell); err != nil {
				t.Fatal(err)
			}
			if match, observed := m.compareAttributes(); !observed || match.Message != c.want {
				t.Errorf("got %q (observed: %v), want %q", match.Message, observed, c.want)
			}
		})
	}
}
