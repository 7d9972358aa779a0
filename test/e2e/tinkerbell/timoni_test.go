package tinkerbell

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"

	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// site is one namespace of a cluster, with the real Timoni.
type site struct {
	*testing.T
	cluster *testcluster.Cluster
	in      testcluster.Namespace
}

func newSite(t *testing.T, cluster *testcluster.Cluster, namespace string) site {
	return site{t, cluster, cluster.Namespace(t, namespace)}
}

func (s site) timoni(args ...string) testtool.Result {
	return testrig.TryTimoni(s, append(args, "-n", s.in.Name, "--kubeconfig", s.cluster.Kubeconfig, "--timeout", "1m")...)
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

func (s site) get() *testcluster.Object { return s.in.Get(testcluster.Tinkerbell, "n1") }

// provision writes all the state that CAPT and the Tink server keep.
func (s site) provision() {
	s.in.Claim("n1", "cp-1")
	s.in.Update(testcluster.Tinkerbell, "n1", "capt", func(o *testcluster.Object) {
		testcluster.Set(o, "true", "metadata", "annotations", testcluster.Provisioned)
		testcluster.Set(o, "{}", "metadata", "annotations", "tinkerbell.org/agent-attributes")
		testcluster.Set(o, "in_use", "spec", "metadata", "state")
		testcluster.Set(o, "provisioned", "spec", "metadata", "instance", "state")
	})
}

func (s site) requireProvisioned() {
	s.Helper()
	s.require(map[string]string{
		"metadata labels " + testcluster.OwnerName: "cp-1", "metadata labels " + testcluster.OwnerNamespace: s.in.Name,
		"metadata annotations " + testcluster.Provisioned: `"true"`, "metadata annotations tinkerbell.org/agent-attributes": `"{}"`,
		"metadata finalizers": "[" + testcluster.ClaimFinalizer + "]", "spec userData": strconv.Quote(testcluster.JoinSecret),
		"spec metadata state": "in_use", "spec metadata instance state": "provisioned",
	})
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
		delete(at(object.Object, "spec interfaces 0 netboot").(map[string]any), "allowPXE")
		result, err := s.in.Client(testcluster.Tinkerbell).Update(ctx, object, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
		return err == nil && at(result.Object, "spec interfaces 0 netboot allowPXE") != nil, nil
	})
	if err != nil {
		s.Fatalf("the policy did not come into force: %v", err)
	}
}

const armed0, armed1 = "spec interfaces 0 netboot allowPXE", "spec interfaces 1 netboot allowPXE"

func TestTimoniLeavesStateAlone(t *testing.T) {
	testtool.OnPath(t, "timoni")
	cluster := withTinkerbell(t, testcluster.StartFull(t, testcluster.ServePolicies...))
	in := func(namespace string, test func(site)) {
		t.Run(namespace, func(t *testing.T) { test(newSite(t, cluster, namespace)) })
	}

	in("install", func(s site) {
		userData := n1("instance: {userData: git}")
		s.apply(userData)
		s.require(map[string]string{armed0: "null", "spec userData": "git"})
		s.provision()
		s.in.Arm("n1", true)
		s.awaitPolicy()
		s.requireUnchangedBy(userData)

		// A new port takes the first place, in the middle of the install.
		edit := n1(`approve: a, attributes: {interfaces: {a: {mac: "02:00:00:00:00:01"}}}, instance: {userData: git, bootInterface: a, interfaces: {m: {addresses: {prod: 10.0.0.77}}}}`)
		s.apply(edit)
		s.require(map[string]string{armed0: "null", armed1: "true", "spec interfaces 1 dhcp ip address": "10.0.0.77"})
		s.requireProvisioned()

		s.in.Arm("n1", false)
		s.requireUnchangedBy(edit)
		s.require(map[string]string{armed0: "false", armed1: "false"})

		s.in.Release("n1")
		s.in.Update(testcluster.Tinkerbell, "n1", "capt", func(o *testcluster.Object) { testcluster.Set(o, "", "spec", "metadata", "instance", "state") })
		s.apply(edit)
		s.require(map[string]string{"metadata labels " + testcluster.OwnerName: "null", "metadata finalizers": "null", "spec userData": "git", armed0: "false"})

		if result := s.timoni("delete", "dc1"); result.Status != 0 {
			s.Fatal(result.Stderr)
		}
		s.awaitPolicy()
	})

	// Another fleet's policy is in force by now, and must not reach this one.
	in("opt-out", func(s site) {
		s.apply("admissionPolicy: false")
		s.in.Arm("n1", true)
		s.apply("admissionPolicy: false")
		s.require(map[string]string{armed0: "null"})
	})

	in("policies", func(s site) {
		s.apply("")
		s.in.Arm("n1", false)
		s.awaitPolicy()
		s.apply(n1("instance: {netboot: {policy: always}}"))
		s.require(map[string]string{armed0: "true"})
		s.apply("")
		s.require(map[string]string{armed0: "null"})
		s.in.Arm("n1", true)
		s.apply(n1("instance: {netboot: {policy: never}}"))
		s.require(map[string]string{armed0: "false"})
	})

	// Timoni erases what kubectl's managers own.
	in("adoption", func(s site) {
		s.apply("")
		s.provision()
		s.in.Arm("n1", true)
		s.awaitPolicy()

		// A restore from a backup makes every field kubectl's.
		backup := s.get()
		s.in.Release("n1")
		s.in.Delete(testcluster.Tinkerbell, "n1")
		backup.SetManagedFields(nil)
		backup.SetResourceVersion("")
		unstructured.RemoveNestedField(backup.Object, "metadata", "labels", "instance.timoni.sh/name")
		if _, err := s.in.Client(testcluster.Tinkerbell).Create(s.Context(), backup, metav1.CreateOptions{FieldManager: "kubectl-client-side-apply"}); err != nil {
			s.Fatal(err)
		}
		s.apply("")
		s.requireProvisioned()
		s.require(map[string]string{armed0: "true", "metadata labels instance.timoni.sh/name": "dc1"})
	})

	in("no-ports", func(s site) {
		s.apply("")
		s.in.Arm("n1", true)
		s.awaitPolicy()
		for _, id := range []string{"one", "two"} {
			s.apply("machines: {n2: {instance: {id: " + id + "}}}")
		}
	})
}

func TestTimoniWritesNoMachineWhereThePolicyIsNotServed(t *testing.T) {
	testtool.OnPath(t, "timoni")
	s := newSite(t, withTinkerbell(t, testcluster.StartFull(t, "--feature-gates=MutatingAdmissionPolicy=false")), "metal")
	if result := s.tryApply(""); result.Status == 0 || !strings.Contains(result.Stderr, "MutatingAdmissionPolicy") {
		t.Errorf("want a failure that names the policy, got %+v", result)
	}
	if listed := s.in.List(testcluster.Tinkerbell); len(listed) > 0 {
		t.Errorf("want no Hardware, got %v", listed)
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
