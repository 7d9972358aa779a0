package fleet

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

func TestMain(m *testing.M) {
	// Flags on the command line still win.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func hardwareIn(t *testing.T, cluster *testcluster.Cluster, namespace string) dynamic.ResourceInterface {
	t.Helper()
	client, err := dynamic.NewForConfig(cluster.Config)
	if err != nil {
		t.Fatal(err)
	}
	return client.Resource(schemas.GroupVersion.WithResource("hardware")).Namespace(namespace)
}

func startWithCRD(t *testing.T) dynamic.ResourceInterface {
	t.Helper()
	crd, err := os.ReadFile(filepath.Join(testtool.Root(), "gen", "crd", "wrought.dev_hardware.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	cluster := testcluster.Start(t)
	cluster.InstallCRDs(t, crd)
	return hardwareIn(t, cluster, "default")
}

var strictDryRun = metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict}

func TestValidFleetsRenderWhatTheServerAccepts(t *testing.T) {
	hardware, ctx := startWithCRD(t), t.Context()
	rapid.Check(t, func(t *rapid.T) {
		fleet := randomFleet(t)
		file, err := testfleet.Encode(fleet, "yaml")
		if err != nil {
			t.Fatal(err)
		}
		objects, err := withWrought(file)
		if err != nil || len(objects) != len(fleet.Machines) {
			t.Fatalf("%d objects, %v\n%s", len(objects), err, file)
		}
		whole, message := withCUE(t, as[values.Tree](t, fleet))
		if diff := cmp.Diff(objects, whole); diff != "" {
			t.Fatalf("CUE differs from wrought: %s\n%s", message, diff)
		}
		for i, object := range objects {
			if diff := cmp.Diff(expectedSpec(t, fleet, i), as[schemas.HardwareSpec](t, object["spec"])); diff != "" {
				t.Fatalf("%s: %s\n%s", machineName(i), diff, file)
			}
			if _, err := hardware.Create(ctx, &unstructured.Unstructured{Object: object}, strictDryRun); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// expectedSpec is what the manual says of a random fleet's machine i.
func expectedSpec(t *rapid.T, fleet schemas.Values, i int) schemas.HardwareSpec {
	m := fleet.Machines[machineName(i)]
	own := *m.Instance
	own.Interfaces = nil
	spec := as[schemas.HardwareSpec](t, values.Tree{
		"attributes": over(as[any](t, fleet.Models[m.Model]), as[any](t, m.Attributes)),
		"instance": over(
			over(values.Tree{"hostname": machineName(i), "netboot": values.Tree{"policy": "onDemand"}}, as[any](t, fleet.Pools[m.Pool].Instance)),
			as[any](t, own),
		),
	})

	ports, instance := spec.Attributes.Interfaces, &spec.Instance
	for p := range len(ports) {
		ports[fmt.Sprint("eth", p)] = schemas.Interface{MAC: schemas.MAC(portMAC(i, p))}
	}
	if len(spec.Attributes.Disks) == 1 {
		instance.InstallDisk = "os"
	}
	if len(ports) == 1 {
		instance.BootInterface = "eth0"
	}
	if instance.ID == "" {
		instance.ID = schemas.Text(ports[string(instance.BootInterface)].MAC)
	}
	if len(ports) > 0 {
		v6 := fleet.Networks["v6"].NetworkSettings
		if v6.Nameservers != nil {
			v6.Nameservers = []schemas.IP{"2001:db8::53"}
		}
		instance.Interfaces = map[string]schemas.Link{"eth0": {Addresses: map[string]schemas.Address{
			"v4": {Address: schemas.IP(fmt.Sprint("10.1.1.", i)), Prefix: 23, NetworkSettings: fleet.Networks["v4"].NetworkSettings},
			"v6": {Address: schemas.IP(fmt.Sprintf("2001:db8:a::%x", 0xa0+i)), Prefix: 64, NetworkSettings: v6},
		}}}
	}
	return spec
}

func over(base, own any) any {
	baseTree, isTree := base.(values.Tree)
	ownTree, _ := own.(values.Tree)
	if own != nil && !isTree {
		return own
	}
	merged := maps.Clone(baseTree)
	for key, value := range ownTree {
		merged[key] = over(merged[key], value)
	}
	return merged
}

func TestOneFaultIsAlwaysRefused(t *testing.T) {
	testtool.Slow(t)
	faultsOf := rapid.Custom(allFaults)
	for i := range faultsOf.Example(0) {
		// Each fault meets a few fleets, so that none is left to chance.
		for seed := range 3 {
			fault := faultsOf.Example(seed)[i]
			tree := as[values.Tree](t, rapid.Custom(randomFleet).Example(100*i+seed))
			if objects, err := withWrought(spoil(t, tree, fault)); objects != nil || err == nil || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("%v: wrought says %v, want %q", fault.set, err, fault.want)
			}
			if _, message := withCUE(t, tree); !strings.Contains(message, "values."+fault.where) {
				t.Errorf("%v: CUE says %q, want it to name %s", fault.set, message, fault.where)
			}
		}
	}
}

// Faults together must not hide each other, or trip up the evaluator.
func TestSeveralFaultsAreRefusedAsFindings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := as[values.Tree](t, randomFleet(t))
		tree["output"] = oneOf(t, "wrought", "tinkerbell")
		_, err := withWrought(spoil(t, tree, rapid.SliceOfN(rapid.SampledFrom(allFaults(t)), 2, 8).Draw(t, "faults")...))
		if _, ok := errors.AsType[finding.List](err); !ok {
			t.Fatalf("wrought says %v", err)
		}
		if _, message := withCUE(t, tree); !strings.Contains(message, "values.") {
			t.Fatalf("CUE says %q", message)
		}
	})
}

// spoil puts the faults into the fleet, and returns its values file.
func spoil(t rapid.TB, fleet values.Tree, faults ...fault) []byte {
	for _, fault := range faults {
		for _, path := range slices.Sorted(maps.Keys(fault.set)) {
			set(fleet, strings.Split(path, "."), as[any](t, fault.set[path]))
		}
	}
	file, err := json.Marshal(values.Tree{"values": fleet})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// set removes the field if value is nil.
func set(tree values.Tree, path []string, value any) {
	for _, key := range path[:len(path)-1] {
		if tree[key] == nil {
			tree[key] = values.Tree{}
		}
		tree = tree[key].(values.Tree)
	}
	if tree[path[len(path)-1]] = value; value == nil {
		delete(tree, path[len(path)-1])
	}
}
