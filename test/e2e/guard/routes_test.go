package guard

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// start starts a cluster that is ready for every route.
func start(t *testing.T) *Cluster {
	var cluster *Cluster
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		cluster = Start(t)
	} else {
		cluster = StartFull(t, ServePolicies...)
	}
	cluster.InstallTinkerbell(t)
	cluster.InstallWorkflows(t)
	return InstallWrought(t, cluster)
}

func resourceOf(object *Object) schema.GroupVersionResource {
	switch object.GetAPIVersion() {
	case Hardware.GroupVersion().String():
		return Hardware
	case Tinkerbell.GroupVersion().String():
		return Tinkerbell
	case BMC.GroupVersion().String():
		return BMC
	}
	return schema.GroupVersionResource{}
}

// built returns the machines' objects that `wrought build` prints.
func built(r *Rig) (objects []*Object) {
	r.TB.Helper()
	var list struct{ Items []*Object }
	text := testtool.Run(r.TB, r.Program(), "build", r.Fleet, "-n", r.Name, "-o", "json", "-f", testfleet.File(r.TB, r.Values, "json"))
	if err := json.Unmarshal([]byte(text), &list); err != nil {
		r.TB.Fatal(err)
	}
	for _, object := range list.Items {
		if !resourceOf(object).Empty() {
			objects = append(objects, object)
		}
	}
	return objects
}

func apply(r *Rig, manager string, object *Object, dryRun ...string) error {
	_, err := r.Client(resourceOf(object)).Apply(r.TB.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: manager, Force: true, DryRun: dryRun})
	return err
}

// applyAs applies the built machines as a delivery tool does, which may mark them first.
func applyAs(r *Rig, manager string, mark func(*Object)) {
	r.TB.Helper()
	for _, object := range built(r) {
		if mark != nil {
			mark(object)
		}
		Equal(r.TB, "the reply for "+object.GetName(), apply(r, manager, object), nil)
	}
}

// refusedToTimoni makes Timoni's dry run. A refusal must not be one on which --force deletes.
func refusedToTimoni(r *Rig, object *Object) bool {
	r.TB.Helper()
	err := apply(r, "timoni", object, metav1.DryRunAll)
	if err != nil && (!apierrors.IsForbidden(err) || strings.Contains(err.Error(), "immutable")) {
		r.TB.Fatalf("%s: %v", object.GetName(), err)
	}
	return err != nil
}

// awaitPolicies returns once the server enforces the policies that an apply has installed.
func awaitPolicies(r *Rig) {
	r.TB.Helper()
	probe := &Object{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "data": map[string]any{"no key": ""}}}
	probe.SetName("probe")
	probe.SetLabels(map[string]string{"instance.timoni.sh/name": r.Fleet, "instance.timoni.sh/namespace": r.Name})
	Eventually(r.TB, "the policies are in force", func() bool {
		_, err := r.Client(schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}).Create(r.TB.Context(), probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err == nil
	}, true)
}

// specs are those of each machine's Tinkerbell objects.
func specs(r *Rig) map[string][]any {
	found := map[string][]any{}
	for _, object := range append(r.List(Tinkerbell), r.List(BMC)...) {
		name := strings.TrimPrefix(object.GetName(), "bmc-")
		found[name] = append(found[name], object.Object["spec"], object.GetAnnotations()["wrought.dev/spec"])
	}
	return found
}

// route brings the values to Tinkerbell's objects, and reports whether all got there.
type route struct {
	name, output string
	prepare      func(*Rig)
	deliver      func(*Rig) bool
}

func byWrought(r *Rig) bool {
	r.TB.Helper()
	result := testtool.Try(r.TB, r.Program(), r.Args("apply")...)
	if result.Status != 0 && !strings.Contains(result.Stdout, "! in-use: ") {
		r.TB.Fatal(result.Stderr)
	}
	return result.Status == 0
}

// byTimoni passes --force, which must delete nothing.
func byTimoni(r *Rig) bool {
	r.TB.Helper()
	result := r.TryTimoni("--force")
	if result.Status != 0 && !strings.Contains(result.Stderr, "the machine is in use") {
		r.TB.Fatal(result.Stderr)
	}
	return result.Status == 0
}

// byController waits for the controller's verdict on each machine.
func byController(r *Rig) (synced bool) {
	r.TB.Helper()
	Eventually(r.TB, "the controller's verdicts", func() bool {
		synced = true
		for _, hardware := range r.List(Hardware) {
			// An approval leaves the generation as it is, so Tinkerbell's object must show it too.
			verdict, twin := Condition(&hardware, "Synced")["reason"], r.Get(Tinkerbell, hardware.GetName())
			seen := twin != nil && twin.GetAnnotations()["wrought.dev/approve"] == hardware.GetAnnotations()["wrought.dev/approve"]
			if verdict != "InUse" && (verdict != "Synced" || !seen) {
				return false
			}
			synced = synced && verdict == "Synced"
		}
		return true
	}, true)
	return synced
}

func withController(r *Rig) { RunController(r) }

var routes = []route{
	{"wrought apply", "tinkerbell", func(*Rig) {}, byWrought},
	{"wrought apply and the controller", "wrought", withController, func(r *Rig) bool { return byWrought(r) && byController(r) }},
	{"Flux and the controller", "wrought", withController, func(r *Rig) bool { applyAs(r, "kustomize-controller", markAsFlux); return byController(r) }},
	{"Timoni", "tinkerbell", func(r *Rig) { NeedFull(r.TB); testtool.OnPath(r.TB, "timoni") }, byTimoni},
	{"Flux and the policy", "tinkerbell", func(r *Rig) { NeedFull(r.TB); installPolicies(r) }, func(r *Rig) bool {
		for _, object := range built(r) {
			if err := apply(r, "kustomize-controller", object, metav1.DryRunAll); err != nil {
				Equal(r.TB, "this is the guard's refusal: "+err.Error(), apierrors.IsForbidden(err), true)
				return false
			}
		}
		applyAs(r, "kustomize-controller", markAsFlux)
		return true
	}},
}

func installPolicies(r *Rig) {
	empty := New(r.TB, r.Cluster, "tinkerbell", 0)
	empty.Apply()
	awaitPolicies(r)
}

func markAsFlux(o *Object) {
	Set(o, "fleet", "metadata", "labels", "kustomize.toolkit.fluxcd.io/name")
	Set(o, "flux-system", "metadata", "labels", "kustomize.toolkit.fluxcd.io/namespace")
}

// onEachRoute runs a test once for each route, with machines that it has delivered.
func onEachRoute(t *testing.T, cluster *Cluster, name string, machines int, test func(t *testing.T, r *Rig, deliver func() bool)) {
	for _, route := range routes {
		Run(t, cluster, name+"/"+route.name, route.output, machines, func(t *testing.T, r *Rig) {
			r.Values.InstallCRD = new(false)
			route.prepare(r)
			Equal(t, "the first delivery", route.deliver(r), true)
			test(t, r, func() bool { return route.deliver(r) })
		})
	}
}
