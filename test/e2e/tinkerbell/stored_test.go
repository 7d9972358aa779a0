package tinkerbell

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

// storer checks that what vet passes is built, is mapped by the controller, and is stored.
type storer struct {
	*testing.T
	client *kube.Client
}

func newStorer(t *testing.T) storer {
	cluster := withTinkerbell(t, testcluster.Start(t))
	crd, err := os.ReadFile(filepath.Join(testtool.Root(), "gen", "crd", "wrought.dev_hardware.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	cluster.InstallCRDs(t, crd)
	client, err := kube.New(cluster.Config)
	if err != nil {
		t.Fatal(err)
	}
	return storer{t, client}
}

// try returns vet's findings, and stores the fleet if there are none.
func (s storer) try(tree testfleet.Tree, output string) finding.List {
	s.Helper()
	tree["output"], tree["installCRD"], tree["admissionPolicy"] = output, false, false
	text, _ := json.Marshal(testfleet.Tree{"values": tree})
	file := testtool.WriteFile(s, "fleet.json", text)
	read, err := values.Read([]string{file}, nil)
	if err == nil {
		err = fleet.Vet(s.Context(), read)
	}
	if findings, refused := errors.AsType[finding.List](err); refused {
		return findings
	}
	rendered, err := render(s.T, inDefault, file)
	if err != nil {
		s.Fatalf("%v\n%.3000s", err, text)
	}
	for _, content := range rendered {
		object, _ := kube.FromContent(content)
		stored, err := s.client.Apply(s.Context(), object, "test")
		if err == nil && output == "wrought" {
			_, err = tinkerbell.Map(stored)
		}
		if err == nil {
			err = s.client.Delete(s.Context(), stored)
		}
		if err != nil {
			s.Fatalf("%.1000v\n%.3000s", err, text)
		}
	}
	return nil
}

func TestWhatVetPassesIsStored(t *testing.T) {
	s, fields := newStorer(t), testfleet.MachineFields()
	random := rand.New(rand.NewPCG(1, 0))
	for _, output := range []string{"wrought", "tinkerbell"} {
		alone := testfleet.Tree{}
		for i, field := range fields {
			testfleet.AddSpecimen(alone, i+1).Set(field, random)
		}
		if findings := s.try(alone, output); findings != nil {
			t.Fatalf("each field alone: %v", findings)
		}

		passed := 0
		for range 40 {
			mixed := testfleet.Tree{}
			specimen := testfleet.AddSpecimen(mixed, 1)
			for range 2 + random.IntN(20) {
				specimen.Set(fields[random.IntN(len(fields))], random)
			}
			if s.try(mixed, output) == nil {
				passed++
			}
		}
		if passed < 20 {
			t.Errorf("only %d of 40 mixtures are valid", passed)
		}
	}
}

// The largest machine that vet passes must be stored, however it is made large.
func TestSizeLimits(t *testing.T) {
	s := newStorer(t)
	type Tree = testfleet.Tree
	onPorts := func(ports int, instance Tree) Tree {
		interfaces := Tree{}
		for p := range ports {
			interfaces[fmt.Sprint("e", p)] = Tree{"mac": fmt.Sprintf("02:00:00:00:00:%02x", p)}
		}
		instance["bootInterface"] = "e0"
		return Tree{"machines": Tree{"a": Tree{"attributes": Tree{"interfaces": interfaces}, "instance": instance}}}
	}
	script := func(char string) Tree { return Tree{"ipxe": Tree{"script": strings.Repeat(char, 128<<10)}} }

	for name, c := range map[string]struct {
		output, want string
		grow         func(steps int) Tree
	}{
		"a script on each port": {"tinkerbell", "netboot.ipxe.url", func(n int) Tree { return onPorts(n, Tree{"netboot": script("x")}) }},
		"text that the server escapes": {"wrought", "a cluster stores", func(n int) Tree {
			return onPorts(1, Tree{"netboot": script("<"), "userData": strings.Repeat("&", n<<12)})
		}},
		"routes on each port": {"tinkerbell", "KiB of annotations", func(n int) Tree {
			var routes []Tree
			for r := range 64 {
				routes = append(routes, Tree{"to": fmt.Sprintf("172.16.%d.0/24", r), "via": "0.0.0.0"})
			}
			links, networks := Tree{}, Tree{}
			for p := range n {
				addresses := Tree{}
				for i := range 6 {
					networks[fmt.Sprint("n", i)] = Tree{"cidr": fmt.Sprintf("10.%d.0.0/24", i), "routes": routes}
					addresses[fmt.Sprint("n", i)] = fmt.Sprintf("10.%d.0.%d", i, p+1)
				}
				links[fmt.Sprint("e", p)] = Tree{"addresses": addresses}
			}
			tree := onPorts(n, Tree{"interfaces": links})
			tree["networks"] = networks
			return tree
		}},
	} {
		passes, refused := 1, 32
		if findings := s.try(c.grow(refused), c.output); !strings.Contains(findings.Error(), c.want) {
			t.Fatalf("%s: got %q, want %q", name, findings, c.want)
		}
		for refused-passes > 1 {
			if middle := (passes + refused) / 2; s.try(c.grow(middle), c.output) == nil {
				passes = middle
			} else {
				refused = middle
			}
		}
		if passes < 8 {
			t.Errorf("%s: is refused from step %d on", name, refused)
		}
	}
}
