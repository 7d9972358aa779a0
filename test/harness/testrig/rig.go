// Package testrig runs the built programs on a fleet and a test cluster.
package testrig

import (
	"flag"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

// Rig is the fleet dc1 in the namespace metal.
type Rig struct {
	testcluster.Namespace
	TB      testing.TB
	Cluster *testcluster.Cluster
	// Values are written to a file anew for each command.
	Values schemas.Values
	// Fleet is the instance's name.
	Fleet string
	// Kubeconfig is what the programs connect with.
	Kubeconfig string
	// CacheDir lasts from one command to the next, as a user's does.
	CacheDir string
}

// program is looked up once, since asking Go for it takes longer than most tests.
var program struct {
	sync.Once
	path string
}

// New returns a rig with plain machines, on a cluster that it has to itself.
func New(tb testing.TB, cluster *testcluster.Cluster, output string, machines int) *Rig {
	tb.Helper()
	r := &Rig{
		Namespace: cluster.Namespace(tb, "metal"), TB: tb, Cluster: cluster, Values: testfleet.Plain(machines),
		Fleet: "dc1", Kubeconfig: cluster.Kubeconfig, CacheDir: tb.TempDir(),
	}
	r.Values.Output = output
	if !cluster.Policies {
		// Plans then count the same objects on either kind of server.
		r.Values.AdmissionPolicy = new(false)
	}
	return r
}

// Run runs a subtest on a cluster that others share, and removes all machines after it.
func Run(t *testing.T, cluster *testcluster.Cluster, name, output string, machines int, test func(*testing.T, *Rig)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { test(t, New(t, cluster, output, machines)) })
	for _, resource := range []schema.GroupVersionResource{testcluster.Hardware, testcluster.Tinkerbell, testcluster.BMC, testcluster.Workflow} {
		Eventually(t, "the "+resource.Resource+" that are left", func() int { return removeAll(t, cluster, resource) }, 0)
	}
}

// removeAll returns how many objects there were.
func removeAll(t *testing.T, cluster *testcluster.Cluster, resource schema.GroupVersionResource) int {
	list, err := cluster.Namespace(t, "").Client(resource).List(t.Context(), metav1.ListOptions{})
	if err != nil {
		return 0 // the CRD is not installed
	}
	for _, object := range list.Items {
		// The first of these may already remove the object.
		client := cluster.Namespace(t, object.GetNamespace()).Client(resource)
		_, _ = client.Patch(t.Context(), object.GetName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
		_ = client.Delete(t.Context(), object.GetName(), metav1.DeleteOptions{})
	}
	return len(list.Items)
}

// N is the name of machine i.
func N(i int) string { return string(testfleet.Name(i)) }

// Machine returns the values of machine i, whose attributes and instance can be edited.
func (r *Rig) Machine(i int) schemas.Machine { return r.Values.Machines[testfleet.Name(i)] }

// Drop removes machines from the values.
func (r *Rig) Drop(machines ...int) {
	for _, i := range machines {
		delete(r.Values.Machines, testfleet.Name(i))
	}
}

// SetMAC gives machine i another boot MAC in the values.
func (r *Rig) SetMAC(i int, mac string) {
	r.Machine(i).Attributes.Interfaces["eth0"] = schemas.InterfaceValues{MAC: schemas.TypedMAC(mac)}
}

// Pool returns the instance data that all machines share, to edit.
func (r *Rig) Pool() *schemas.InstanceValues { return r.Values.Pools["workers"].Instance }

// Args are the arguments of plan or apply, or of status, with the given flags.
func (r *Rig) Args(command string, flags ...string) []string {
	args := []string{command, r.Fleet, "-n", r.Name, "--kubeconfig", r.Kubeconfig}
	if command != "status" {
		args = append(args, "--cache-dir", r.CacheDir, "-f", testfleet.File(r.TB, r.Values, "json"))
	}
	return append(args, flags...)
}

// Program is the path of wrought.
func (r *Rig) Program() string {
	program.Do(func() { program.path = testtool.Built(r.TB, "wrought") })
	return program.path
}

// Expect runs a command that must end with a status and say each of some texts.
// It returns all that it said.
func (r *Rig) Expect(status int, command string, texts ...string) string {
	r.TB.Helper()
	words := strings.Fields(command)
	result := testtool.Try(r.TB, r.Program(), r.Args(words[0], words[1:]...)...)
	said := result.Stdout + result.Stderr
	if result.Status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(said, text) }) {
		r.TB.Fatalf("wrought %s: want status %d and %q, got status %d and\n%.4000s", command, status, texts, result.Status, said)
	}
	if strings.Contains(said, "join-secret") {
		r.TB.Fatalf("wrought %s printed user data:\n%s", command, said)
	}
	return said
}

// Apply applies the values, which must succeed.
func (r *Rig) Apply() {
	r.TB.Helper()
	r.Expect(0, "apply")
}

// Settled fails unless the cluster is as the values say.
func (r *Rig) Settled() {
	r.TB.Helper()
	r.Expect(0, "plan --exit-code")
}

// TimoniArgs are the arguments with which Timoni applies the values.
func (r *Rig) TimoniArgs(flags ...string) []string {
	return append([]string{"apply", r.Fleet, testtool.Root(), "-n", r.Name, "--kubeconfig", r.Kubeconfig, "-f", testfleet.File(r.TB, r.Values, "json")}, flags...)
}

// TryTimoni applies the values with the real Timoni, and again for as long as it asks for that.
func (r *Rig) TryTimoni(flags ...string) testtool.Result {
	r.TB.Helper()
	return TryTimoni(r.TB, r.TimoniArgs(flags...)...)
}

// Timoni is TryTimoni for values that must pass.
func (r *Rig) Timoni(flags ...string) {
	r.TB.Helper()
	if result := r.TryTimoni(flags...); result.Status != 0 {
		r.TB.Fatal(result.Stderr)
	}
}

// TryTimoni runs the real Timoni until the server knows the admission policy, and
// the policy knows Tinkerbell's kinds.
func TryTimoni(tb testing.TB, args ...string) (result testtool.Result) {
	tb.Helper()
	Eventually(tb, "the policy is in force", func() bool {
		result = testtool.Try(tb, testtool.OnPath(tb, "timoni"), args...)
		return !strings.Contains(result.Stderr, "Run the same command again") && !strings.Contains(result.Stderr, "(ServiceUnavailable)")
	}, true)
	return result
}

// OnWrite has the programs connect through a proxy, which calls hook before each
// write. If that returns a status code, it is the reply.
func (r *Rig) OnWrite(hook func(request *http.Request) int) {
	r.Kubeconfig = r.Cluster.Intercept(r.TB, func(w http.ResponseWriter, request *http.Request, cluster http.Handler) {
		if request.Method != http.MethodGet {
			if code := hook(request); code != 0 {
				http.Error(w, http.StatusText(code), code)
				return
			}
		}
		cluster.ServeHTTP(w, request)
	})
}

// PauseAtWrite holds up the count-th write and all after it, until resume is closed.
func (r *Rig) PauseAtWrite(count int32) (reached, resume chan struct{}) {
	reached, resume = make(chan struct{}), make(chan struct{})
	var writes atomic.Int32
	r.OnWrite(func(*http.Request) int {
		at := writes.Add(1)
		if at == count {
			close(reached)
		}
		if at >= count {
			<-resume
		}
		return 0
	})
	return reached, resume
}

// RecordWrites returns a function that lists the writes since its last call.
func (r *Rig) RecordWrites() func() []string {
	var mutex sync.Mutex
	var writes []string
	r.OnWrite(func(request *http.Request) int {
		mutex.Lock()
		defer mutex.Unlock()
		writes = append(writes, request.Method+" "+request.URL.Path)
		return 0
	})
	return func() (since []string) {
		mutex.Lock()
		defer mutex.Unlock()
		since, writes = writes, nil
		return since
	}
}

// OnlyOnce skips a benchmark that cannot be repeated, unless it is to run once.
func OnlyOnce(b *testing.B) {
	if flag.Lookup("test.benchtime").Value.String() != "1x" {
		b.Skip("changes the cluster, and so needs -benchtime=1x")
	}
}

// Equal fails the test unless got is want.
func Equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// Eventually fails the test unless get returns want within a minute.
func Eventually[T any](tb testing.TB, what string, get func() T, want T) {
	tb.Helper()
	got := get()
	for start := time.Now(); !cmp.Equal(got, want) && time.Since(start) < time.Minute; got = get() {
		time.Sleep(10 * time.Millisecond)
	}
	Equal(tb, what, got, want)
}
