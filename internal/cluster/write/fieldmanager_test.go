package write

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/managedfields/managedfieldstest"

	"wrought.dev/wrought/internal/cluster/kube"
)

// server is the API server's field manager, holding one object.
type server struct {
	*testing.T
	manager *managedfields.FieldManager
	stored  *unstructured.Unstructured
}

func content(spec tree) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: tree{"apiVersion": kube.Hardware.APIVersion(), "kind": "Hardware", "metadata": tree{"name": "a"}, "spec": spec}}
}

func (s *server) store(object runtime.Object, err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
	s.stored = object.(*unstructured.Unstructured)
}

func (s *server) apply(manager string, spec tree) {
	s.store(s.manager.Apply(s.stored.DeepCopy(), content(spec), manager, true))
}

func (s *server) update(manager string, edit func(*unstructured.Unstructured)) {
	next := s.stored.DeepCopy()
	edit(next)
	s.store(s.manager.Update(s.stored.DeepCopy(), next, manager))
}

func (s *server) convert(object *unstructured.Unstructured) *kube.Object {
	converted, err := kube.FromContent(object.Object)
	if err != nil {
		s.Fatal(err)
	}
	return converted
}

// randomSpec has so few names and values that writers often meet. As in a CRD, a
// name has one type, and lists are replaced whole.
func randomSpec(random *rand.Rand, depth int) tree {
	spec := tree{[]string{"x", "y", "z"}[random.IntN(3)]: []string{"", "one", "two"}[random.IntN(3)]}
	if random.IntN(3) == 0 {
		spec["list"] = []any{tree{"n": int64(random.IntN(2))}, tree{"n": int64(2)}}[:1+random.IntN(2)]
	}
	for _, name := range []string{"a", "b"} {
		if depth < 2 && random.IntN(2) == 0 {
			spec[name] = randomSpec(random, depth+1)
		}
	}
	return spec
}

func overlay(base, own tree) {
	for name, value := range own {
		if inner, exists := base[name].(tree); exists {
			overlay(inner, value.(tree))
		} else {
			base[name] = value
		}
	}
}

// withoutEmpty drops the structs that have lost their last field, which the server may
// keep, or leave as null.
func withoutEmpty(spec tree) tree {
	for name, value := range spec {
		if inner, isTree := value.(tree); value == nil || isTree && len(withoutEmpty(inner)) == 0 {
			delete(spec, name)
		}
	}
	return spec
}

func TestPrepareForeseesTheFieldManager(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := &server{t, managedfieldstest.NewFakeFieldManager(managedfields.NewDeducedTypeConverter(), schema.GroupVersionKind(kube.Hardware)), content(tree{})}
		s.apply([]string{"timoni", "kubectl", "operator"}[random.IntN(3)], randomSpec(random, 0))
		for range 4 {
			switch others := randomSpec(random, 0); random.IntN(4) {
			case 0:
				s.apply("operator", others)
			case 1, 2:
				s.update([]string{"kubectl-edit", "controller"}[random.IntN(2)], func(o *unstructured.Unstructured) { overlay(o.Object["spec"].(tree), others) })
			}

			spec, before := randomSpec(random, 0), s.convert(s.stored)
			edit, err := Prepare(Timoni, s.convert(content(spec)), before)
			if err != nil {
				t.Fatal(err)
			}
			if edit.handover != nil {
				s.stored.SetManagedFields(append([]metav1.ManagedFieldsEntry{}, edit.handover...))
			}
			s.apply(string(Timoni), spec)

			after := s.convert(s.stored)
			if diff := cmp.Diff(withoutEmpty(DecodeTree(after.Spec)), withoutEmpty(DecodeTree(edit.After.Spec))); diff != "" {
				live, _ := json.Marshal(before)
				t.Fatalf("seed %d (-stored +foreseen):\n%s\nfrom %s\napplying %v", seed, diff, live, spec)
			}
			changed := !cmp.Equal(withoutEmpty(DecodeTree(before.Spec)), withoutEmpty(DecodeTree(after.Spec)))
			if changed && len(edit.Changes) == 0 {
				t.Fatalf("seed %d: the edit lists no change", seed)
			}
			if again, err := Prepare(Timoni, s.convert(content(spec)), after); err != nil || again.Needed() {
				t.Fatalf("seed %d: a second edit is needed: %+v, %v", seed, again.Changes, err)
			}
		}
	}
}
