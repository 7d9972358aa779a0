package real

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// route is a way from the values to Tinkerbell's objects.
type route struct{ name, output string }

var (
	byApply      = route{"apply", "tinkerbell"}
	byTimoni     = route{"timoni", "tinkerbell"}
	byController = route{"controller", "wrought"}
	routes       = []route{byApply, byTimoni, byController}
)

// hardware are the kinds of Hardware that a machine has on a route.
func (r route) hardware() []schema.GroupVersionResource {
	if r == byController {
		return []schema.GroupVersionResource{Hardware, Tinkerbell}
	}
	return []schema.GroupVersionResource{Tinkerbell}
}

// tester is the field manager of what the tests write themselves.
const tester = "tester"

// fleet is the fleet dc1 in a namespace of its own.
type fleet struct {
	Namespace
	t     *testing.T
	lab   *lab
	route route
}

// fleet returns an empty fleet. Its machines go when the test ends, so that the
// next fleet can have the same MACs and addresses.
func (l *lab) fleet(t *testing.T, route route) *fleet {
	if route == byTimoni {
		testtool.OnPath(t, "timoni")
	}
	l.fleets++
	f := &fleet{l.cluster.Namespace(t, fmt.Sprint("fleet", l.fleets)), t, l, route}
	t.Cleanup(func() {
		for _, p := range []*process{l.core.process, l.provider, l.controller} {
			p.mustRun(t)
			if t.Failed() {
				t.Logf("the log of %s ends: %s", p.name, p.lastWords())
			}
		}
		// The test's own context has ended by now.
		f.clear(l.cluster.Namespace(l.owner, f.Name))
	})
	return f
}

// clear removes the objects that servers act on, whatever their finalizers say.
func (f *fleet) clear(in Namespace) {
	ctx := f.lab.owner.Context()
	for _, resource := range []schema.GroupVersionResource{tinkerbellMachines, workflows, Hardware, Tinkerbell, BMC} {
		Eventually(f.t, "the remaining "+resource.Resource, func() int {
			objects := in.List(resource)
			for _, object := range objects {
				// Whatever outlasts a failure here is listed again.
				_ = in.Client(resource).Delete(ctx, object.GetName(), metav1.DeleteOptions{})
				_, _ = in.Client(resource).Patch(ctx, object.GetName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
			}
			return len(objects)
		}, 0)
	}
}

// check runs a subtest.
func (f *fleet) check(name string, check func(*fleet)) {
	f.t.Run(name, func(t *testing.T) { check(&fleet{f.lab.cluster.Namespace(t, f.Name), t, f.lab, f.route}) })
}

// valueFlags write the values, and what the route adds to them, to files.
func (f *fleet) valueFlags(values string) []string {
	settings := fmt.Sprintf("values: {output: %s, installCRD: false}", f.route.output)
	return []string{"-f", testtool.WriteFile(f.t, "fleet.yaml", []byte(values)), "-f", testtool.WriteFile(f.t, "route.yaml", []byte(settings))}
}

func (f *fleet) clusterFlags() []string {
	return []string{"-n", f.Name, "--kubeconfig", f.lab.cluster.Kubeconfig}
}

// tryWroughtApply runs wrought apply, on whichever route.
func (f *fleet) tryWroughtApply(values string, flags ...string) testtool.Result {
	f.t.Helper()
	args := slices.Concat([]string{"apply", "dc1", "--cache-dir", f.t.TempDir()}, f.clusterFlags(), f.valueFlags(values), flags)
	return testtool.Try(f.t, f.lab.wrought, args...)
}

// apply returns once Tinkerbell's objects say what the values say.
func (f *fleet) apply(values string) {
	f.t.Helper()
	if f.route == byTimoni {
		args := slices.Concat([]string{"apply", "dc1", testtool.Root(), "--wait=false"}, f.clusterFlags(), f.valueFlags(values))
		f.expect(TryTimoni(f.t, args...), 0)
		return
	}
	f.expect(f.tryWroughtApply(values), 0)
	if f.route == byController {
		f.awaitSynced()
	}
}

// expect fails unless a command ended with a status, and said each of some texts.
func (f *fleet) expect(result testtool.Result, status int, texts ...string) {
	f.t.Helper()
	said := result.Stdout + result.Stderr
	if result.Status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(said, text) }) {
		f.t.Fatalf("want status %d and %q, got status %d and\n%.2000s", status, texts, result.Status, said)
	}
}

// edit replaces a text that the values must have.
func (f *fleet) edit(values, from, to string) string {
	f.t.Helper()
	mustContain(f.t, "the values", values, from)
	return strings.ReplaceAll(values, from, to)
}

// await waits until a field of an object has a value.
func (f *fleet) await(resource schema.GroupVersionResource, name string, want any, path ...any) {
	f.t.Helper()
	Eventually(f.t, fmt.Sprint(path, " of ", resource.Resource, "/", name), func() any { return Field(f.Get(resource, name), path...) }, want)
}

func mustContain(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s: want %q in\n%s", what, part, text)
		}
	}
}
