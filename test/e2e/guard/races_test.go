package guard

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// overtake has a second apply run to its end just before the rig's first write.
func overtake(r *Rig, machines int, change func(other *Rig)) *Rig {
	other := New(r.TB, r.Cluster, r.Values.Output, machines)
	change(other)
	args := other.Args("apply")
	second := sync.OnceFunc(func() {
		if result := testtool.Try(r.TB, other.Program(), args...); result.Status != 0 {
			r.TB.Error(result.Stderr)
		}
	})
	r.OnWrite(func(*http.Request) int { second(); return 0 })
	return other
}

func TestTwoAppliesAtOnce(t *testing.T) {
	cluster := start(t)
	for _, output := range []string{"tinkerbell", "wrought"} {
		for _, first := range []bool{false, true} {
			Run(t, cluster, fmt.Sprint("the loser writes nothing/", output, "/first=", first), output, 20, func(t *testing.T, r *Rig) {
				r.Apply()
				if first {
					deleteAll(r)
				}
				r.Pool().OS.Version = "loser"
				winner := overtake(r, 20, func(other *Rig) { other.Pool().OS.Version = "winner" })
				r.Expect(1, "apply", "overtaken by another apply", "0 created, 0 changed")
				winner.Settled()
			})
		}

		Run(t, cluster, "changes to different machines/"+output, output, 3, func(t *testing.T, r *Rig) {
			r.Apply()
			r.Machine(0).Attributes.AssetTag = "one"
			overtake(r, 3, func(other *Rig) { other.Machine(2).Instance.Tags = []schemas.Text{"two"} })
			r.Expect(1, "apply", "overtaken by another apply, which has written other values to hardware.", N(2))
		})

		Run(t, cluster, "the same values twice/"+output, output, 3, func(t *testing.T, r *Rig) {
			r.Apply()
			r.Pool().OS.Version = "same"
			overtake(r, 3, func(other *Rig) { other.Pool().OS.Version = "same" })
			r.Apply()
		})
	}
}

func deleteAll(r *Rig) {
	for _, object := range append(append(r.List(Hardware), r.List(Tinkerbell)...), r.List(BMC)...) {
		r.Delete(resourceOf(&object), object.GetName())
	}
}

func TestServerTrouble(t *testing.T) {
	cluster := start(t)
	reply := func(w http.ResponseWriter, code int32, reason metav1.StatusReason, message string) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(int(code))
		_ = json.NewEncoder(w).Encode(metav1.Status{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: code, Reason: reason, Message: message,
		})
	}

	Run(t, cluster, "a start of twelve seconds and lost replies", "tinkerbell", 3, func(t *testing.T, r *Rig) {
		r.Values.AdmissionPolicy = new(false)
		ready := sync.OnceValue(func() time.Time { return time.Now().Add(12 * time.Second) })
		var written sync.Map
		r.Kubeconfig = cluster.Intercept(t, func(w http.ResponseWriter, request *http.Request, cluster http.Handler) {
			if request.Method == http.MethodGet {
				cluster.ServeHTTP(w, request)
			} else if time.Now().Before(ready()) {
				reply(w, http.StatusServiceUnavailable, metav1.StatusReasonServiceUnavailable, "Resource kind not found")
			} else if _, again := written.LoadOrStore(request.URL.Path, true); again {
				cluster.ServeHTTP(w, request)
			} else {
				cluster.ServeHTTP(httptest.NewRecorder(), request)
				panic(http.ErrAbortHandler)
			}
		})
		Equal(t, "the messages", testtool.Try(t, r.Program(), r.Args("apply")...).Stderr, "6 created, 0 changed, 0 deleted\n")
	})

	Run(t, cluster, "a refusal that quotes a part of the user data", "tinkerbell", 2, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Claim(N(0), "cp")
		r.Pool().UserData = "#cloud-config\npassword: hunter2\nruncmd: [\"curl -H 'X-Key: a1-b2-c3-d4' example.com\"]\n"
		r.Pool().OS.Version = "26.04"
		r.Kubeconfig = cluster.Intercept(t, func(w http.ResponseWriter, request *http.Request, cluster http.Handler) {
			if request.Method == http.MethodGet {
				cluster.ServeHTTP(w, request)
				return
			}
			reply(w, http.StatusBadRequest, metav1.StatusReasonBadRequest, map[string]string{
				N(0): `webhook "lint" denied the request: line 2: "join-secret: 4cf1e2..."`,
				N(1): `webhook "lint" denied the request: hunter2 is weak, and so is a1-b2-c3-d4`,
			}[path.Base(request.URL.Path)])
		})
		said := r.Expect(1, "apply", `webhook "lint" denied the request: line 2`, "is weak, and so is")
		for _, part := range []string{"hunter2", "b2-c3", "4cf1"} {
			Equal(t, part+" is shown", strings.Contains(said, part), false)
		}
	})
}

func TestWhatStopsAWholeApply(t *testing.T) {
	cluster := start(t)
	refused := func(r *Rig, flags string, texts ...string) {
		r.TB.Helper()
		writes := r.RecordWrites()
		r.Expect(1, "plan "+flags, texts...)
		r.Expect(1, "apply "+flags, texts...)
		Equal(r.TB, "the writes", writes(), nil)
	}

	Run(t, cluster, "a prune", "tinkerbell", 9, func(t *testing.T, r *Rig) {
		r.Apply()
		r.SetWorkflow(N(1), "RUNNING")
		r.SetWorkflow(N(2), "SUCCESS")
		r.Pool().OS.Version = "26.04"
		r.Drop(1, 2, 3)
		refused(r, "--prune", "n01: is being installed by the Workflow install-r0000-n01, and --prune would delete it", "n02: is installed by")
		r.Drop(4, 5, 6)
		refused(r, "--prune --allow-in-use", "6 machines would be deleted, and the limit is 5")
		r.Expect(0, "apply --prune --allow-in-use --prune-limit 6", "12 deleted")
	})

	Run(t, cluster, "a Workflow that the user may not see", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Kubeconfig = cluster.Intercept(t, func(w http.ResponseWriter, request *http.Request, cluster http.Handler) {
			if path.Base(request.URL.Path) == "workflows" {
				http.Error(w, "forbidden", http.StatusForbidden)
				return
			}
			cluster.ServeHTTP(w, request)
		})
		r.Pool().OS.Version = "26.04"
		r.Apply()
		r.Machine(0).Instance.Hostname = "new"
		r.Expect(1, "apply", "perhaps in use, since you may not list workflows.tinkerbell.org")
	})

	Run(t, cluster, "no controller", "tinkerbell", 2, func(t *testing.T, r *Rig) {
		system := New(t, cluster, "wrought", 0)
		system.Fleet = "system"
		system.Expect(0, "apply --prune")
		r.Apply()
		r.Values.Output = ""
		refused(r, "", "! no-controller: dc1: the values lack output: tinkerbell", "r0000-n00, r0000-n01")
		if cluster.Full {
			r.Values.Controller = &schemas.Controller{Image: "example.com/wrought:1"}
			r.Expect(0, "plan")
		}
	})

	Run(t, cluster, "an old Tinkerbell", "tinkerbell", 3, func(t *testing.T, r *Rig) {
		cluster.Namespace(t, "").Update(CRD, "hardware.tinkerbell.org", "tinkerbell", func(o *Object) {
			open := map[string]any{"x-kubernetes-preserve-unknown-fields": true}
			Field(o, "spec", "versions", 0, "schema", "openAPIV3Schema", "properties").(map[string]any)["spec"] = map[string]any{
				"type": "object", "properties": map[string]any{"bmcRef": open, "disks": open, "interfaces": open, "metadata": open},
			}
		})
		refused(r, "", "Tinkerbell is too old, since its CRDs lack Hardware.spec.agentID", "v0.19.0 is the oldest")
		if cluster.Full {
			r.Kubeconfig = cluster.Intercept(t, func(w http.ResponseWriter, request *http.Request, cluster http.Handler) {
				if strings.Contains(request.URL.Path, "customresourcedefinitions") {
					http.Error(w, "forbidden", http.StatusForbidden)
					return
				}
				cluster.ServeHTTP(w, request)
			})
			Eventually(t, "a user who may read no CRD is told", func() bool {
				return strings.Contains(testtool.Try(t, r.Program(), r.Args("plan")...).Stderr, "is too old")
			}, true)
		}

		r.Kubeconfig, r.Values.Output = cluster.Kubeconfig, "wrought"
		InstallWrought(t, cluster)
		r.Apply()
		RunController(r)
		AwaitReason(r, N(0), "Synced", "TinkerbellTooOld")
		Equal(t, "what the controller wrote", len(r.List(Tinkerbell))+len(r.List(BMC)), 0)
	})
}
