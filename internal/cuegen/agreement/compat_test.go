package agreement

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"wrought.dev/wrought/internal/cuegen/compat"
	"wrought.dev/wrought/internal/cuegen/crdfile"
	"wrought.dev/wrought/internal/cuegen/jsonschemaout"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/cuegen/servercheck"
	"wrought.dev/wrought/test/harness/testtool"
)

// release is a schema of spec, in a CRD that a server takes.
type release struct {
	spec   *model.Props
	source *model.Source
}

func newRelease(t *testing.T, spec *model.Props) (release, bool) {
	source, err := crdfile.Read([]crdfile.File{{Path: "crd.json", Text: mustJSON(t, testCase{Spec: spec}.crd(0))}})
	must(t, err)
	return release{spec, source}, servercheck.Start(t.Context(), source)() == nil
}

// edited returns a release that differs from r in about as many places.
func (r release) edited(t *testing.T, g *generator, edits int) release {
	for {
		spec := r.spec.DeepCopy()
		for range edits {
			g.edit(spec)
		}
		if bytes.Equal(mustJSON(t, spec), mustJSON(t, r.spec)) {
			continue
		}
		if next, ok := newRelease(t, spec); ok {
			return next
		}
	}
}

func (r release) crd() *apiextensionsv1.CustomResourceDefinition { return r.source.Resources[0].CRD }

func (r release) root() *model.Props { return r.crd().Spec.Versions[0].Schema.OpenAPIV3Schema }

// form is a way to use a schema, and the program that then judges objects.
type form func(*testing.T, release) (compat.API, func(text []byte) verdict)

func asResource(t *testing.T, r release) (compat.API, func([]byte) verdict) {
	return compat.API{Resources: r.source.Resources}, newOracle(t, r.crd(), r.crd().Spec.Versions[0]).create
}

func asDocument(t *testing.T, r release) (compat.API, func([]byte) verdict) {
	source := &model.Source{Documents: []model.Document{{
		Name: "File", Props: r.root(), Origin: r.source.Resources[0].Schemas["v1"], Extensions: "^(apiVersion|kind|metadata)$",
	}}}
	documents, err := compat.DocumentsOf(source)
	must(t, err)
	text, err := jsonschemaout.File(model.Build(source)[0].Roots[0])
	must(t, err)
	schema := compileJSONSchema(t, text)
	return compat.API{Documents: documents}, func(text []byte) verdict {
		instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		must(t, err)
		return verdict{err: schema.Validate(instance)}
	}
}

// TestCompatPassesNoEditThatBreaksAnObject edits schemas at random. Whenever the comparison
// passes an edit, each object that was valid must still be, and must be stored whole.
func TestCompatPassesNoEditThatBreaksAnObject(t *testing.T) {
	testtool.Slow(t)
	for name, as := range map[string]form{"resource": asResource, "document": asDocument} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var passed, failed, confirmed int
			for round := 0; round < 100**effort && !t.Failed(); round++ {
				g := newGenerator(&model.Props{}, nil)
				g.Rand, g.strings = rand.New(rand.NewPCG(*seed, uint64(round))), append(g.strings, "c", "YQ==")
				old := release{spec: &model.Props{Type: "object", Properties: map[string]model.Props{"a": g.schema(0)}}}
				for ok := false; !ok; old, ok = newRelease(t, old.spec) {
					old.spec.Properties["a"] = g.schema(0)
				}
				for range 1 + g.IntN(8) {
					old = old.edited(t, g, 1)
				}
				before, judgeBefore := as(t, old)
				objects := validObjects(t, g, old, judgeBefore)
				if changes := compat.Compare(before, before).Changes; len(changes) > 0 {
					t.Errorf("%s differs from itself: %v", mustJSON(t, old.spec), changes)
				}
				for range min(len(objects), 12) {
					next := old.edited(t, g, 1+g.IntN(2))
					after, judgeAfter := as(t, next)
					harm := firstHarm(t, objects, judgeAfter)
					if slices.ContainsFunc(compat.Compare(before, after).Changes, func(c compat.Change) bool { return c.Verdict != compat.Surprises }) {
						if failed++; harm != "" {
							confirmed++
						}
					} else if passed++; harm != "" {
						t.Errorf("round %d passes the edit\nfrom %s\nto   %s\nbut %s", round, mustJSON(t, old.spec), mustJSON(t, next.spec), harm)
					}
				}
			}
			t.Logf("%d edits pass; %d fail, and a random object is harmed by %d of those", passed, failed, confirmed)
			if !t.Failed() && (passed < failed/6 || confirmed < failed/3) {
				t.Error("the edits are lopsided, or the objects too few to show harm")
			}
		})
	}
}

type validObject struct {
	text   []byte
	stored map[string]any
}

// validObjects returns manifests, and what a server stores for them.
func validObjects(t *testing.T, g *generator, r release, judge func([]byte) verdict) (objects []validObject) {
	seen := map[string]bool{}
	add := func(object map[string]any) verdict {
		text := mustJSON(t, object)
		v := judge(text)
		if v.err == nil && !seen[string(text)] {
			seen[string(text)], objects = true, append(objects, validObject{text, v.stored})
		}
		return v
	}
	var spec any = map[string]any{}
	for step := range 120 {
		next := g.change(runtime.DeepCopyJSONValue(spec), r.spec)
		if step%6 == 0 {
			next = g.value(r.spec, 0)
		}
		if v := add(testCase{Spec: r.spec}.object(0, next)); v.err == nil {
			if spec = next; v.stored != nil {
				add(v.stored)
			}
		}
	}
	return objects
}

func firstHarm(t *testing.T, objects []validObject, judge func([]byte) verdict) string {
	for _, object := range objects {
		switch v := judge(object.text); {
		case v.err != nil:
			return fmt.Sprintf("%s is refused: %v", object.text, v.err)
		case !isWithin(object.stored, v.stored):
			return fmt.Sprintf("%s is stored as %s, not %s", object.text, mustJSON(t, v.stored), mustJSON(t, object.stored))
		}
	}
	return ""
}

// isWithin allows whole to have more fields than part, as new defaults give it.
func isWithin(part, whole any) bool {
	switch part := part.(type) {
	case map[string]any:
		whole, ok := whole.(map[string]any)
		for key, value := range part {
			other, has := whole[key]
			ok = ok && has && isWithin(value, other)
		}
		return ok
	case []any:
		whole, ok := whole.([]any)
		return ok && slices.EqualFunc(part, whole, isWithin)
	}
	return reflect.DeepEqual(part, whole)
}
