package tinkerbell

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

var resources = map[any]schema.GroupVersionResource{"Hardware": testcluster.Tinkerbell, "Machine": testcluster.BMC}

func withTinkerbell(t *testing.T, cluster *testcluster.Cluster) *testcluster.Cluster {
	cluster.InstallTinkerbell(t)
	return cluster
}

// create creates the Hardware and Machines, and fails if the server refuses
// one, or stores anything else than it was sent.
func create(t *testing.T, in testcluster.Namespace, objects []module.Object, dryRun ...string) {
	t.Helper()
	for _, object := range objects {
		resource, ok := resources[object["kind"]]
		if !ok {
			continue
		}
		sent := &unstructured.Unstructured{Object: object}
		stored, err := in.Client(resource).Create(t.Context(), sent, metav1.CreateOptions{FieldManager: "kubectl-create", FieldValidation: "Strict", DryRun: dryRun})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(object["spec"], stored.Object["spec"]); diff != "" {
			t.Errorf("the server changed %s: %s", sent.GetName(), diff)
		}
	}
}

var inDefault = fleet.Instance{Name: "dc1", Namespace: "default"}

func TestTinkerbellsCRDsAcceptTheOutput(t *testing.T) {
	var sources []string
	for _, dir := range []string{"csv", "hardware"} {
		files, err := filepath.Glob(filepath.Join(testtool.Corpus(t, dir), "*"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no public files in %s: %v", dir, err)
		}
		sources = append(sources, files...)
	}
	namespace := withTinkerbell(t, testcluster.Start(t)).Namespace(t, "default")
	wrought := testtool.Built(t, "wrought")

	varied := testfleet.Varied(24)
	varied.Output = "tinkerbell"
	fleets := map[string][]string{"varied": {testfleet.File(t, varied, "yaml")}}
	for name, c := range mappings {
		fleets[name] = overlay(t, c.change)
	}
	for _, source := range append(sources, filepath.Join(testtool.Root(), "internal", "importer", "testdata", "every-field.yaml")) {
		if imported := testtool.Try(t, wrought, "import", "--eksa", source); imported.Status == 0 {
			fleets[filepath.Base(source)] = []string{testtool.WriteFile(t, "fleet.yaml", []byte(imported.Stdout))}
		}
	}
	if fleets["every-field.yaml"] == nil {
		t.Fatal("the sample with every field was not imported")
	}

	for name, files := range fleets {
		t.Run(name, func(t *testing.T) {
			objects, err := render(t, inDefault, files...)
			if err != nil {
				t.Fatal(err)
			}
			create(t, namespace, objects, metav1.DryRunAll)
		})
	}
}

func TestImportFromACluster(t *testing.T) {
	cluster := withTinkerbell(t, testcluster.Start(t))
	namespace := cluster.Namespace(t, "default")
	wrought := testtool.Built(t, "wrought")
	varied := testfleet.Varied(5)
	varied.Output = "tinkerbell"
	want, err := render(t, inDefault, testfleet.File(t, varied, "yaml"))
	if err != nil {
		t.Fatal(err)
	}
	create(t, namespace, want)

	imported := testtool.Run(t, wrought, "import", "--from-cluster", "--kubeconfig", cluster.Kubeconfig)
	got, err := render(t, inDefault, testtool.WriteFile(t, "fleet.yaml", []byte(imported)))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}

	elsewhere := testtool.Try(t, wrought, "import", "--from-cluster", "--kubeconfig", cluster.Kubeconfig, "-n", "other")
	if elsewhere.Status != 1 || !strings.Contains(elsewhere.Stderr, "pass -n with one of default") {
		t.Errorf("in an empty namespace, got %+v", elsewhere)
	}

	// A finding names the object, since there is no file.
	twin, err := render(t, inDefault, overlay(t, n1("attributes: {bmc: {address: 10.100.0.10}}"))...)
	if err != nil {
		t.Fatal(err)
	}
	create(t, namespace, twin)
	faulty := testtool.Try(t, wrought, "import", "--from-cluster", "--kubeconfig", cluster.Kubeconfig)
	if faulty.Status != 1 || !strings.Contains(faulty.Stderr, "bmc-r0000-n00: r0000-n00: address 10.100.0.10 is also on n1") {
		t.Errorf("with one BMC address twice, got %+v", faulty)
	}
}
