package benchmark

import (
	"fmt"
	"path/filepath"
	"testing"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

type shape struct {
	name string
	make func(machines int) schemas.Values
}

func (s shape) fleet(machines int, output string) schemas.Values {
	fleet := s.make(machines)
	fleet.Output = output
	return fleet
}

var (
	plain, varied = shape{"plain", testfleet.Plain}, shape{"varied", testfleet.Varied}
	shapes        = []shape{plain, varied}
	sizes         = []int{10, 1000, 10000}
)

// workload is one row of the table, before it is written to disk.
type workload struct {
	shape            shape
	language, output string
}

// workloads cover every language and both outputs, without their whole product.
var workloads = []workload{
	{plain, "yaml", "wrought"}, {varied, "yaml", "wrought"}, {varied, "json", "wrought"}, {varied, "cue", "wrought"},
	{plain, "yaml", "tinkerbell"}, {varied, "yaml", "tinkerbell"},
}

// each runs do for each size of each workload. Past limit machines, it runs only
// the first workload: one CUE evaluation of so many takes gigabytes.
func each(b *testing.B, of []workload, limit int, do func(b *testing.B, w workload, fleet schemas.Values)) {
	for i, w := range of {
		for _, machines := range sizes {
			if machines <= limit || i == 0 {
				b.Run(fmt.Sprintf("fleet=%s/values=%s/output=%s/machines=%d", w.shape.name, w.language, w.output, machines), func(b *testing.B) {
					do(b, w, w.shape.fleet(machines, w.output))
				})
			}
		}
	}
}

const noLimit = 1 << 30

func by(b *testing.B, name, program string, args ...string) {
	b.Run("by="+name, func(b *testing.B) {
		if program == "wrought" || program == "cue" {
			testtool.Measure(b, 0, testtool.Built(b, program), args...)
		} else {
			testtool.Measure(b, 0, testtool.OnPath(b, program), args...)
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	each(b, workloads, noLimit, func(b *testing.B, w workload, fleet schemas.Values) {
		file := testfleet.File(b, fleet, w.language)
		by(b, "wrought", "wrought", "build", "dc1", "-f", file)
		if w.language != "cue" {
			byHelm(b, file)
		}
	})
}

// byHelm times Helm alone, and with kubeconform checking each object against its schema.
func byHelm(b *testing.B, file string) {
	by(b, "helm", "helm", "template", "dc1", chart, "-f", file)
	b.Run("by=helm+kubeconform", func(b *testing.B) {
		schemas := b.TempDir()
		testtool.Run(b, testtool.Built(b, "cuegen"), "-o", schemas, filepath.Join(testtool.Root(), "gen", "crd", "wrought.dev_hardware.yaml"),
			testtool.Corpus(b, "crds", "tinkerbell--hardware-v1alpha1.yaml"), testtool.Corpus(b, "crds", "tinkerbell--bmc-machines.yaml"))
		testtool.Measure(b, 0, "bash", "-o", "pipefail", "-c", `"$0" template dc1 "$1" -f "$2" | "$3" -schema-location "$4"`,
			testtool.OnPath(b, "helm"), chart, file, testtool.OnPath(b, "kubeconform"),
			filepath.Join(schemas, "jsonschema", "{{.Group}}", "{{.ResourceAPIVersion}}", "{{.ResourceKind}}.json"))
	})
}

func BenchmarkVetRackFiles(b *testing.B) {
	each(b, workloads[1:], noLimit, func(b *testing.B, w workload, fleet schemas.Values) {
		by(b, "wrought", "wrought", "vet", "-f", testfleet.Dir(b, fleet, w.language))
	})
}

func BenchmarkBundle(b *testing.B) {
	each(b, workloads[1:2], noLimit, func(b *testing.B, w workload, fleet schemas.Values) {
		by(b, "wrought", "wrought", "bundle", "dc1", "-f", testfleet.Dir(b, fleet, w.language), "--module", "oci://example.com/wrought")
	})
}

// Every machine of the wrong fleet has a typo, a clash and a missing network.
func BenchmarkBuildHugeFleets(b *testing.B) {
	for status, state := range []string{"valid", "wrong"} {
		for _, machines := range []int{10000, 100000} {
			b.Run(fmt.Sprintf("fleet=%s/machines=%d/by=wrought", state, machines), func(b *testing.B) {
				fleet := testfleet.Plain(machines)
				if state == "wrong" {
					fleet.Networks = nil
					for _, m := range fleet.Machines {
						m.Attributes.Serial, m.Attributes.Arch = "SAME", "x86-64"
					}
				}
				testtool.Measure(b, status, testtool.Built(b, "wrought"), "build", "dc1", "-f", testfleet.File(b, fleet, "yaml"))
			})
		}
	}
}

func BenchmarkTimoniBuild(b *testing.B) {
	each(b, workloads, 1000, func(b *testing.B, w workload, fleet schemas.Values) {
		file := testfleet.File(b, fleet, w.language)
		by(b, "wrought's_module", "timoni", "build", "dc1", testtool.Root(), "-f", file)
		if w.output == "wrought" {
			by(b, "unchecked_module", "timoni", "build", "dc1", uncheckedModule, "-f", file)
		}
	})
}

func BenchmarkTimoniBundleBuild(b *testing.B) {
	each(b, []workload{workloads[0], workloads[1], workloads[5]}, 1000, func(b *testing.B, w workload, fleet schemas.Values) {
		bundle := testtool.Run(b, testtool.Built(b, "wrought"), "bundle", "dc1", "-f", testfleet.Dir(b, fleet, w.language), "--module", "file://"+testtool.Root())
		by(b, "timoni", "timoni", "bundle", "build", "-f", testtool.WriteFile(b, "bundle.cue", []byte(bundle)))
	})
}

func BenchmarkCUEVetValues(b *testing.B) {
	each(b, workloads, 1000, func(b *testing.B, w workload, fleet schemas.Values) {
		by(b, "cue", "cue", "-C", testtool.Root(), "vet", "-c", "./templates/vet", testfleet.File(b, fleet, w.language))
	})
}

func BenchmarkCUEVetManifests(b *testing.B) {
	each(b, workloads[:2], 1000, func(b *testing.B, w workload, fleet schemas.Values) {
		objects := testtool.Run(b, testtool.Built(b, "wrought"), "build", "dc1", "-f", testfleet.File(b, fleet, w.language))
		by(b, "cue", "cue", "-C", testtool.Root(), "vet", "-c", "-d", "Manifest", "./templates/manifests", testtool.WriteFile(b, "objects.yaml", []byte(objects)))
	})
}
