package fleet

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/load"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

// contracts are the stages of the module, and closed definitions of what they give.
var contracts = sync.OnceValue(func() cue.Value {
	return cuecontext.New().BuildInstance(load.Instances([]string{"testdata/contracts.cue"}, nil)[0])
})

// stage evaluates a stage, requires that its outputs keep their contract, and returns them.
func stage[Out any](t *testing.T, name string, input any) Out {
	t.Helper()
	result := contracts().LookupPath(cue.ParsePath(name)).FillPath(cue.ParsePath("input"), input)
	outputs := map[string]any{}
	for _, field := range as[[]string](t, contracts().LookupPath(cue.ParsePath("outputs."+name))) {
		outputs[field] = as[any](t, result.LookupPath(cue.MakePath(cue.Str(field))))
	}
	if err := contracts().LookupPath(cue.ParsePath("#"+name)).FillPath(cue.Path{}, outputs).Validate(cue.Concrete(true)); err != nil {
		t.Fatalf("%s breaks its contract: %.3000s", name, errors.Details(err, nil))
	}
	return as[Out](t, outputs)
}

type stageOutputs struct {
	Findings   []module.Finding   `json:"findings"`
	UniqueKeys []module.UniqueKey `json:"uniqueKeys"`
	Objects    []module.Object    `json:"objects"`
	Results    []module.Mapped    `json:"results"`
}

func inputOf(fleet testfleet.Tree, output string) module.Input {
	fleet["output"] = output
	return module.Input{Name: "dc1", Namespace: "metal", Version: "1.0.0", KubeVersion: "1.36.0", Values: fleet, Render: true}
}

func TestStagesKeepTheirContractsOnEveryField(t *testing.T) {
	testtool.Slow(t)
	const machines = 24
	fleet, random := testfleet.Tree{}, rand.New(rand.NewPCG(1, 0))
	fields := testfleet.MachineFields()
	for i, field := range fields {
		testfleet.AddSpecimen(fleet, i%machines+1).Set(field, random)
		if i%machines < machines-1 && i < len(fields)-1 {
			continue
		}
		fleet = as[testfleet.Tree](t, fleet)
		want := len(fleet["machines"].(testfleet.Tree))
		rendered := stage[stageOutputs](t, "Machines", inputOf(fleet, "wrought"))
		if len(rendered.Objects) != want {
			t.Fatalf("%d machines give %d objects and %v", want, len(rendered.Objects), rendered.Findings)
		}
		for _, mapped := range stage[stageOutputs](t, "MapStored", rendered.Objects).Results {
			if len(mapped.Objects) != 2 {
				t.Fatalf("want a Hardware and a Machine, got %v", mapped)
			}
		}
		fleet = testfleet.Tree{}
	}
}

// Mistakes meet the evaluator's bugs where valid fleets do not, so each check fires here.
func TestStagesKeepTheirContractsOnEveryMistake(t *testing.T) {
	file, err := os.ReadFile("testdata/mistakes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var read struct{ Values json.RawMessage }
	if err := yaml.Unmarshal(file, &read); err != nil {
		t.Fatal(err)
	}
	fleet := as[testfleet.Tree](t, read.Values)
	fleet["machines"].(testfleet.Tree)["large"] = testfleet.Tree{
		"annotations": testfleet.Tree{"a": strings.Repeat("x", 100<<10), "b": strings.Repeat("x", 100<<10)},
	}
	input := inputOf(fleet, "tinkerbell")
	input.KubeVersion = "1.33.0"

	machines := stage[stageOutputs](t, "Machines", input)
	slices.SortFunc(machines.UniqueKeys, module.UniqueKey.Compare)
	found := slices.Concat(machines.Findings, stage[stageOutputs](t, "Clashes", machines.UniqueKeys).Findings)

	var codes, lines []string
	for _, finding := range stage[stageOutputs](t, "Setup", input).Findings {
		codes = append(codes, finding.Code)
	}
	for _, finding := range found {
		codes = append(codes, finding.Code)
		lines = append(lines, "values."+strings.Join(finding.Path, ".")+": "+finding.Message)
	}
	slices.Sort(codes)
	if diff := cmp.Diff(as[[]string](t, contracts().LookupPath(cue.ParsePath("codes"))), slices.Compact(codes)); diff != "" {
		t.Errorf("the codes differ from the contract's: %s", diff)
	}

	// Under Timoni, CUE orders the unique keys and not Go.
	_, message := withCUE(t, fleet)
	whole := slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool { return !strings.HasPrefix(line, "values.") })
	whole[len(whole)-1] = strings.TrimSuffix(whole[len(whole)-1], ":")
	if diff := cmp.Diff(lines, whole); diff != "" {
		t.Errorf("one evaluation finds other mistakes: %s", diff)
	}
}

func mapSpec(t *testing.T, spec string) module.Object {
	t.Helper()
	// CUE keeps the order of the keys, which a Go map would not.
	input := cuecontext.New().CompileString(`[{metadata: {name: "n1", namespace: "metal"}, spec: {` + spec + `}}]`)
	mapped := stage[stageOutputs](t, "MapStored", input).Results[0]
	if len(mapped.Findings) > 0 {
		t.Fatal(mapped.Findings)
	}
	return mapped.Objects[0]
}

type annotated struct {
	Metadata struct {
		Annotations map[string]string `json:"annotations"`
	} `json:"metadata"`
}

// Clusters hold these bytes, and the guard takes any change to them for one to the machine.
func TestTheCarriedSpecAndItsDigestKeepTheirBytes(t *testing.T) {
	got := as[annotated](t, mapSpec(t, `
		instance: {sshKeys: [], os: {version: "1", distro: "a"}, installDisk: "os 2", id: "x", tinkerbell: machine: connection: insecureTLS: true}
		attributes: {vendor: "<\"é>", firmware: "uefi", disks: {"os 2": {size: "1G", device: "/dev/a"}, os: {}, "\"": {}}, bmc: address: "b", arch: "x86_64"}
	`)).Metadata.Annotations
	want := map[string]string{
		"wrought.dev/spec":    `{"attributes":{"arch":"x86_64","bmc":{"address":"b"},"disks":{"\"":{},"os":{},"os 2":{"device":"/dev/a","size":"1G"}},"firmware":"uefi","vendor":"<\"é>"},"instance":{"hostname":"n1","id":"x","installDisk":"os 2","os":{"distro":"a","version":"1"},"sshKeys":[]}}`,
		"wrought.dev/guarded": "b97e3a4b09d77764fdbcdc9bcbb2042b052ee25231c5fc822555a16e",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestANewFieldOfTheOSIsCarried(t *testing.T) {
	hardware := mapSpec(t, `instance: {id: "x", os: {flavour: "minimal", imageTag: "a"}}`)
	if spec := as[annotated](t, hardware).Metadata.Annotations["wrought.dev/spec"]; !strings.Contains(spec, `"flavour":"minimal"`) {
		t.Errorf("the carried spec is %s", spec)
	}
	if spec, _ := json.Marshal(hardware["spec"]); !strings.Contains(string(spec), `"operating_system":{"image_tag":"a"}`) {
		t.Errorf("Tinkerbell's spec is %s", spec)
	}
}

func TestTheDigestFollowsABMCsPassThroughButNotItsOrder(t *testing.T) {
	digest := func(rpc string) string {
		hardware := mapSpec(t, `attributes: bmc: address: "b", instance: {id: "x", tinkerbell: machine: connection: providerOptions: rpc: {consumerURL: "https://b", `+rpc+`}}`)
		return as[annotated](t, hardware).Metadata.Annotations["wrought.dev/guarded"]
	}
	first := digest(`request: staticHeaders: {"a\"": ["1", "2"], b: []}, hmac: secrets: sha256: [{name: "s", namespace: "n"}]`)
	if reordered := digest(`hmac: secrets: sha256: [{namespace: "n", name: "s"}], request: staticHeaders: {b: [], "a\"": ["1", "2"]}`); reordered != first {
		t.Errorf("another order of keys gives %s, not %s", reordered, first)
	}
	for _, changed := range []string{
		`request: staticHeaders: {"a\"": ["2", "1"], b: []}, hmac: secrets: sha256: [{name: "s", namespace: "n"}]`,
		`request: staticHeaders: {"a\"": ["1", "2"], b: []}, hmac: secrets: sha256: [{name: "t", namespace: "n"}]`,
	} {
		if digest(changed) == first {
			t.Errorf("the digest misses the change in %s", changed)
		}
	}
}
