package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

// workspace copies the packages into a module of their own, where the peers may write, and moves there.
func workspace(b *testing.B, packages ...string) (cuegen, cue, controllerGen string) {
	cuegen, cue, controllerGen = testtool.Built(b, "cuegen"), testtool.Built(b, "cue"), testtool.Built(b, "controller-gen")
	dir := b.TempDir()
	if err := writeModule(dir); err != nil {
		b.Fatal(err)
	}
	for _, pkg := range packages {
		if err := os.CopyFS(filepath.Join(dir, "api", filepath.Base(pkg)), os.DirFS(filepath.Join(testtool.Root(), pkg))); err != nil {
			b.Fatal(err)
		}
	}
	b.Chdir(dir)
	testtool.Run(b, cue, "mod", "init", "example.com/operator")
	return cuegen, cue, controllerGen
}

func BenchmarkCuegen(b *testing.B) {
	const widgets = "internal/cuegen/agreement/testdata/api/"
	for _, api := range []struct {
		name     string
		packages []string
	}{
		{"hardware", []string{"schemas"}},
		{"pod-template", []string{widgets + "v1", widgets + "v2"}},
	} {
		b.Run("api="+api.name, func(b *testing.B) {
			cuegen, cue, controllerGen := workspace(b, api.packages...)
			testtool.Run(b, cuegen, "-o", "warm", "./api/...") // the go command indexes a new module on first use
			b.Run("by=cuegen", func(b *testing.B) { testtool.Measure(b, 0, cuegen, "./api/...") })
			b.Run("by=controller-gen+cue-get-crd", func(b *testing.B) {
				testtool.Measure(b, 0, "sh", "-c", `"$0" crd:allowDangerousTypes=true paths=./api/... output:dir=crds && "$1" get crd crds/*`, controllerGen, cue)
			})
			b.Run("by=cue-get-go", func(b *testing.B) { testtool.Measure(b, 0, cue, "get", "go", "./api/...") })
		})
	}
}

func BenchmarkCompat(b *testing.B) {
	for _, name := range []string{"tinkerbell--hardware-v1alpha1", "istio--all"} {
		b.Run("api="+name+"/by=cuegen", func(b *testing.B) {
			crds := testtool.Corpus(b, "crds", name+".yaml")
			testtool.Measure(b, 0, testtool.Built(b, "cuegen"), "--compat", crds, crds)
		})
	}
}

func BenchmarkGeneratedDefinitions(b *testing.B) {
	cuegen, cue, _ := workspace(b, "schemas")
	testtool.Run(b, cuegen, "./api/...")
	testtool.Run(b, cue, "get", "crd", "gen/crd/wrought.dev_hardware.yaml")
	var manifests bytes.Buffer
	for i := range 1000 {
		fmt.Fprintf(&manifests, manifest, i, i/250, i%250)
	}
	path := testtool.WriteFile(b, "hardware.yaml", manifests.Bytes())
	b.Run("manifests=1000/by=cuegen", func(b *testing.B) {
		testtool.Measure(b, 0, cue, "vet", "-c", "-d", "#Hardware", "./gen/cue/wrought.dev/v1beta1", path)
	})
	b.Run("manifests=1000/by=cue-get-crd", func(b *testing.B) {
		testtool.Measure(b, 0, cue, "vet", "-c", "-d", "#Hardware", "./v1beta1", path)
	})
}

const manifest = `---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  name: n%[1]d
  namespace: metal
  labels: {app.kubernetes.io/name: dc1, app.kubernetes.io/part-of: dc1, wrought.dev/rack: r%[2]d}
  annotations: {action.timoni.sh/prune: disabled}
spec:
  attributes:
    arch: x86_64
    memory: 512Gi
    location: {site: ams, rack: r%[2]d}
    interfaces:
      eth0: {mac: "02:00:00:00:%02[2]x:%02[3]x", speed: 25G}
      eth1: {mac: "02:00:00:01:%02[2]x:%02[3]x", speed: 25G}
    disks:
      os: {device: /dev/sda, size: 960G}
    bmc: {address: 10.1.%[2]d.%[3]d, secretName: bmc}
  instance:
    hostname: n%[1]d
    bootInterface: eth0
    installDisk: os
    netboot: {policy: onDemand}
    interfaces:
      eth0:
        addresses:
          prod: {address: 10.0.%[2]d.%[3]d, prefix: 16, gateway: 10.0.255.1, nameservers: [10.0.255.2]}
`
