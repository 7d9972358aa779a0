package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/load"
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

var example = filepath.Join(testtool.Root(), "examples", "fleet.yaml")

func TestTimoniAcceptsTheModule(t *testing.T) {
	timoni := testtool.OnPath(t, "timoni")
	testtool.Run(t, timoni, "mod", "vet", testtool.Root())
	if config := testtool.Run(t, timoni, "mod", "show", "config", testtool.Root()); !strings.Contains(config, "installCRD") {
		t.Errorf("the configuration lacks installCRD:\n%s", config)
	}
}

func TestTimoniBuildsTheSameBytes(t *testing.T) {
	timoni, wrought := testtool.OnPath(t, "timoni"), testtool.Built(t, "wrought")
	tinkerbell := testfleet.Varied(30)
	tinkerbell.Output = "tinkerbell"
	files := []string{example, testfleet.File(t, testfleet.Varied(250), "yaml"), testfleet.File(t, tinkerbell, "json")}
	for seed := range 9 {
		files = append(files, testfleet.File(t, rapid.Custom(randomFleet).Example(seed), []string{"yaml", "json", "cue"}[seed%3]))
	}
	for i, file := range files {
		flags := []string{"-n", "metal", "-f", file, "-o", []string{"yaml", "json"}[i%2]}
		theirs := testtool.Run(t, timoni, append([]string{"build", "dc1", testtool.Root()}, flags...)...)
		ours := testtool.Run(t, wrought, append([]string{"build", "dc1"}, flags...)...)
		if diff := cmp.Diff(strings.TrimSpace(theirs), strings.TrimSpace(ours)); diff != "" {
			t.Errorf("%s: %s", file, diff)
		}
	}
}

func TestMetadataUnifiesWithTimonis(t *testing.T) {
	dir := os.Getenv("TIMONI_SCHEMAS")
	if dir == "" {
		t.Skip("TIMONI_SCHEMAS does not name the directory of Timoni's timoni.sh/core/v1alpha1 schemas")
	}
	ctx := cuecontext.New()
	theirs := ctx.BuildInstance(load.Instances([]string{"."}, &load.Config{Dir: dir})[0]).LookupPath(cue.ParsePath("#Metadata"))
	theirs = theirs.FillPath(cue.ParsePath("#Version"), "1.2.3")
	module := ctx.BuildInstance(load.Instances([]string{"."}, &load.Config{
		Dir: testtool.Root(), Tags: []string{"name=dc1", "namespace=metal", "mv=1.2.3", "kv=1.36.0"},
	})[0]).FillPath(cue.ParsePath("values"), as[values.Tree](t, testfleet.Varied(1)))

	instance := module.LookupPath(cue.ParsePath("timoni.instance.config.metadata"))
	labels := module.LookupPath(cue.ParsePath("timoni.apply.machines[0].metadata.labels"))
	if err := theirs.Unify(instance).FillPath(cue.ParsePath("labels"), labels).Validate(cue.Concrete(true)); err != nil {
		t.Error(errors.Details(err, nil))
	}
}

func TestTimoniApplyNeverRemovesOrWaitsForAMachine(t *testing.T) {
	timoni := testtool.OnPath(t, "timoni")
	cluster := testcluster.StartFull(t)
	hardware := hardwareIn(t, cluster, "metal")
	run := func(args ...string) {
		t.Helper()
		testtool.Run(t, timoni, append(args, "-n", "metal", "--kubeconfig", cluster.Kubeconfig, "--timeout", "1m")...)
	}
	list := func() []unstructured.Unstructured {
		t.Helper()
		listed, err := hardware.List(t.Context(), metav1.ListOptions{LabelSelector: "app.kubernetes.io/part-of=dc1,instance.timoni.sh/name=dc1,instance.timoni.sh/namespace=metal"})
		if err != nil || len(listed.Items) != 2 {
			t.Fatalf("want the example's two machines, got %v, %v", listed, err)
		}
		return listed.Items
	}

	run("apply", "dc1", testtool.Root(), "-f", example)
	unready := `{"status": {"ready": false, "conditions": [{"type": "Ready", "status": "False", "reason": "Broken", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"}]}}`
	if _, err := hardware.Patch(t.Context(), list()[0].GetName(), types.MergePatchType, []byte(unready), metav1.PatchOptions{FieldManager: "other"}, "status"); err != nil {
		t.Fatal(err)
	}
	before := list()

	for _, args := range [][]string{{"apply", "dc1", testtool.Root(), "-f", example}, {"apply", "dc1", testtool.Root()}, {"delete", "dc1"}} {
		run(args...)
		if diff := cmp.Diff(before, list()); diff != "" {
			t.Fatalf("timoni %v changed the machines: %s", args, diff)
		}
	}
}

// WROUGHT_BUNDLE_MACHINES makes the fleet larger.
func TestTimoniAppliesABundle(t *testing.T) {
	timoni, wrought := testtool.OnPath(t, "timoni"), testtool.Built(t, "wrought")
	cluster := testcluster.StartFull(t)
	machines := 50
	if _, err := fmt.Sscan(os.Getenv("WROUGHT_BUNDLE_MACHINES"), &machines); err == nil {
		t.Logf("applying %d machines", machines)
	}
	// apply returns the UID of each machine in the cluster.
	apply := func(fleet schemas.Values) map[string]types.UID {
		t.Helper()
		bundle := testtool.Run(t, wrought, "bundle", "dc1", "-n", "metal", "-f", testfleet.Dir(t, fleet, "yaml"), "--module", "file://"+testtool.Root())
		testtool.Run(t, timoni, "bundle", "apply", "-f", testtool.WriteFile(t, "bundle.cue", []byte(bundle)), "--kubeconfig", cluster.Kubeconfig, "--timeout", "1h")
		listed, err := hardwareIn(t, cluster, "metal").List(t.Context(), metav1.ListOptions{LabelSelector: "app.kubernetes.io/part-of=dc1"})
		if err != nil || len(listed.Items) != len(fleet.Machines) {
			t.Fatalf("want %d machines: %v", len(fleet.Machines), err)
		}
		uids := map[string]types.UID{}
		for _, object := range listed.Items {
			uids[object.GetName()] = object.GetUID()
		}
		return uids
	}
	before := apply(testfleet.Plain(machines))

	// One machine is added. Two change racks: one to an instance that is applied
	// before its old one, and one to an instance that is applied after.
	fleet := testfleet.Plain(machines + 1)
	first, last := fleet.Machines[testfleet.Name(0)].Attributes, fleet.Machines[testfleet.Name(machines-1)].Attributes
	first.Location, last.Location = last.Location, first.Location
	after := apply(fleet)
	delete(after, string(testfleet.Name(machines)))
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("machines were deleted: %s", diff)
	}
}
