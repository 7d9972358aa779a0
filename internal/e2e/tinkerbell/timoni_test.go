package tinkerbell

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"wrought.dev/wrought/internal/machine"
	"wrought.dev/wrought/internal/testcluster"
	"wrought.dev/wrought/internal/testtool"
)

// site is one namespace of a cluster, with the real Timoni.
type site struct {
	*testing.T
	cluster   *testcluster.Cluster
	namespace string
	hardware  dynamic.ResourceInterface
}

func (s site) timoni(args ...string) testtool.Result {
	return testtool.Try(s, testtool.OnPath(s, "timoni"), append(args, "-n", s.namespace, "--kubeconfig", s.cluster.Kubeconfig, "--timeout", "1m")...)
}

func (s site) tryApply(change string) testtool.Result {
	files := overlay(s.T, change)
	return s.timoni("apply", "dc1", testtool.Root(), "-f", files[0], "-f", files[1])
}

func (s site) apply(change string) {
	s.Helper()
	if result := s.tryApply(change); result.Status != 0 {
		s.Fatal(result.Stderr)
	}
}

func (s site) get() *unstructured.Unstructured {
	s.Helper()
	object, err := s.hardware.Get(s.Context(), "n1", metav1.GetOptions{})
	if err != nil {
		s.Fatal(err)
	}
	return object
}

// update writes as Tinkerbell's controllers do: the whole object at once.
func (s site) update(manager string, change func(*unstructured.Unstructured)) {
	s.Helper()
	object := s.get()
	change(object)
	if _, err := s.hardware.Update(s.Context(), object, metav1.UpdateOptions{FieldManager: manager}); err != nil {
		s.Fatal(err)
	}
}

// allowPXE sets the field on each interface, or with nil removes it.
func allowPXE(allow any) func(*unstructured.Unstructured) {
	return func(object *unstructured.Unstructured) {
		for _, entry := range at(object.Object, "spec interfaces").([]any) {
			netboot := at(entry, "netboot").(map[string]any)
			if netboot["allowPXE"] = allow; allow == nil {
				delete(netboot, "allowPXE")
			}
		}
	}
}

// provision writes all the state that CAPT and the Tink server keep.
func provision(object *unstructured.Unstructured) {
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	labels[machine.ClaimNameLabel], labels[machine.ClaimNamespaceLabel] = "cp-1", "capi"
	annotations[machine.ProvisionedAnnotation], annotations["tinkerbell.org/agent-attributes"] = "true", "{}"
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	object.SetFinalizers([]string{"infrastructure.cluster.x-k8s.io/tinkerbellmachine"})
	at(object.Object, "spec").(map[string]any)["userData"] = "join"
	at(object.Object, "spec metadata").(map[string]any)["state"] = "in_use"
	at(object.Object, "spec metadata instance").(map[string]any)["state"] = "provisioned"
}

var provisioned = map[string]string{
	"metadata labels " + machine.ClaimNameLabel: "cp-1", "metadata labels " + machine.ClaimNamespaceLabel: "capi",
	"metadata annotations " + machine.ProvisionedAnnotation: `"true"`, "metadata annotations tinkerbell.org/agent-attributes": `"{}"`,
	"metadata finalizers": "[infrastructure.cluster.x-k8s.io/tinkerbellmachine]",
	"spec userData":       "join", "spec metadata state": "in_use", "spec metadata instance state": "provisioned",
}

func (s site) require(wanted map[string]string) {
	s.Helper()
	requireAt(s.T, s.get().Object, wanted)
}

func (s site) requireUnchangedBy(change string) {
	s.Helper()
	before := s.get()
	s.apply(change)
	if diff := cmp.Diff(before, s.get()); diff != "" {
		s.Errorf("a re-apply changed the machine: %s", diff)
	}
}

// awaitPolicy returns once the server puts back an allowPXE that an update omits.
func (s site) awaitPolicy() {
	s.Helper()
	err := wait.PollUntilContextTimeout(s.Context(), 200*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		object := s.get()
		allowPXE(nil)(object)
		result, err := s.hardware.Update(ctx, object, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
		return err == nil && at(result.Object, "spec interfaces 0 netboot allowPXE") != nil, nil
	})
	if err != nil {
		s.Fatalf("the policy did not come into force: %v", err)
	}
}

// servePolicies are the flags that Kubernetes 1.34 and 1.35 need.
var servePolicies = []string{"--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true"}

const armed0, armed1 = "spec interfaces 0 netboot allowPXE", "spec interfaces 1 netboot allowPXE"

func TestTimoniLeavesStateAlone(t *testing.T) {
	testtool.OnPath(t, "timoni")
	cluster, client := withTinkerbell(t, func() *testcluster.Cluster {
		return testcluster.StartFull(t, servePolicies...)
	})
	in := func(namespace string, test func(site)) {
		t.Run(namespace, func(t *testing.T) {
			test(site{t, cluster, namespace, client.Resource(resources["Hardware"]).Namespace(namespace)})
		})
	}

	in("install", func(s site) {
		userData := n1("instance: {userData: git}")
		s.apply(userData)
		s.require(map[string]string{armed0: "null", "spec userData": "git"})
		s.update("capt", provision)
		s.update("tink", allowPXE(true))
		s.awaitPolicy()
		s.requireUnchangedBy(userData)

		// A new port takes the first place, in the middle of the install.
		edit := n1(`attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}}}, instance: {userData: git, bootInterface: a, interfaces: {m: {addresses: {prod: 10.0.0.77}}}}`)
		s.apply(edit)
		s.require(map[string]string{armed0: "null", armed1: "true", "spec interfaces 1 dhcp ip address": "10.0.0.77"})
		s.require(provisioned)

		s.update("tink", allowPXE(false))
		s.requireUnchangedBy(edit)
		s.require(map[string]string{armed0: "false", armed1: "false"})

		s.update("capt", func(object *unstructured.Unstructured) {
			unstructured.RemoveNestedField(object.Object, "metadata", "labels", machine.ClaimNameLabel)
			object.SetFinalizers(nil)
		})
		s.apply(edit)
		s.require(map[string]string{"metadata labels " + machine.ClaimNameLabel: "null", "metadata finalizers": "null", "spec userData": "git", armed0: "false"})

		if result := s.timoni("delete", "dc1"); result.Status != 0 {
			s.Fatal(result.Stderr)
		}
		s.awaitPolicy()
	})

	// Another fleet's policy is in force by now, and must not reach this one.
	in("opt-out", func(s site) {
		s.apply("admissionPolicy: false")
		s.update("tink", allowPXE(true))
		s.apply("admissionPolicy: false")
		s.require(map[string]string{armed0: "null"})
	})

	in("policies", func(s site) {
		s.apply("")
		s.update("tink", allowPXE(false))
		s.awaitPolicy()
		s.apply(n1("instance: {netboot: {policy: always}}"))
		s.require(map[string]string{armed0: "true"})
		s.apply("")
		s.require(map[string]string{armed0: "null"})
		s.update("tink", allowPXE(true))
		s.apply(n1("instance: {netboot: {policy: never}}"))
		s.require(map[string]string{armed0: "false"})
	})

	// Timoni erases what kubectl's managers own.
	in("adoption", func(s site) {
		s.apply("")
		s.update("kubectl-client-side-apply", provision)
		s.update("kubectl-client-side-apply", allowPXE(true))
		s.awaitPolicy()
		s.update("kubectl-client-side-apply", func(object *unstructured.Unstructured) {
			unstructured.RemoveNestedField(object.Object, "metadata", "labels", "instance.timoni.sh/name")
		})
		s.apply("")
		s.require(provisioned)
		s.require(map[string]string{armed0: "true", "metadata labels instance.timoni.sh/name": "dc1"})
	})

	in("no-ports", func(s site) {
		s.apply("")
		s.update("tink", allowPXE(true))
		s.awaitPolicy()
		for _, id := range []string{"one", "two"} {
			s.apply("machines: {n2: {instance: {id: " + id + "}}}")
		}
	})
}

func TestTimoniWritesNoMachineWhereThePolicyIsNotServed(t *testing.T) {
	testtool.OnPath(t, "timoni")
	cluster, client := withTinkerbell(t, func() *testcluster.Cluster {
		return testcluster.StartFull(t, "--feature-gates=MutatingAdmissionPolicy=false")
	})
	s := site{t, cluster, "metal", client.Resource(resources["Hardware"]).Namespace("metal")}
	if result := s.tryApply(""); result.Status == 0 || !strings.Contains(result.Stderr, "MutatingAdmissionPolicy") {
		t.Errorf("want a failure that names the policy, got %+v", result)
	}
	if listed, err := s.hardware.List(t.Context(), metav1.ListOptions{}); err != nil || len(listed.Items) > 0 {
		t.Errorf("want no Hardware, got %v, %v", listed, err)
	}
}

func TestTimoniRefusesWithTheSameCauses(t *testing.T) {
	timoni := testtool.OnPath(t, "timoni")
	for _, name := range []string{"a port without a MAC", "an unknown boot port", "netboot with no port", "passing another layout", "passing another's id", "a pool's private key"} {
		files := overlay(t, refusals[name][0])
		if result := testtool.Try(t, timoni, "build", "dc1", testtool.Root(), "-f", files[0], "-f", files[1]); result.Status == 0 || !strings.Contains(result.Stderr, refusals[name][1]) {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

// The order of keys in a file must not reach the annotation that carries the spec.
func TestTimoniBuildsTheSame(t *testing.T) {
	timoni, wrought := testtool.OnPath(t, "timoni"), testtool.Built(t, "wrought")
	for name, c := range mappings {
		files := overlay(t, c.change)
		theirs := testtool.Run(t, timoni, "build", "dc1", testtool.Root(), "-n", "metal", "-f", files[0], "-f", files[1])
		ours := testtool.Run(t, wrought, "build", "dc1", "-n", "metal", "-f", files[0], "-f", files[1])
		if diff := cmp.Diff(strings.TrimSpace(theirs), strings.TrimSpace(ours)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
