package fleet

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/load"
	"pgregory.net/rapid"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/test/harness/testtool"
)

// as converts between types through JSON.
func as[T any](t rapid.TB, value any) T {
	t.Helper()
	var converted T
	text, err := json.Marshal(value)
	if err == nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(text, &converted)
	}
	if err != nil {
		t.Fatal(err)
	}
	return converted
}

// withWrought renders a values file as the wrought command does.
func withWrought(file []byte) ([]module.Object, error) {
	read, err := values.Read([]string{values.Stdin}, bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	keep := func(object module.Object) (module.Object, error) { return object, nil }
	return fleet.Render(context.Background(), read, fleet.Instance{Name: "fleet", Namespace: "default"}, keep)
}

var vetPackage = sync.OnceValue(func() cue.Value {
	return cuecontext.New().BuildInstance(load.Instances([]string{"./templates/vet"}, &load.Config{Dir: testtool.Root()})[0])
})

// withCUE renders a fleet in one evaluation, as Timoni and `cue vet` do. It
// returns the objects, or else CUE's message.
func withCUE(t rapid.TB, tree values.Tree) ([]module.Object, string) {
	result := vetPackage().FillPath(cue.ParsePath("values"), tree)
	if err := result.Validate(cue.Concrete(true)); err != nil {
		return nil, errors.Details(err, nil)
	}
	steps := cue.MakePath(cue.Hid("_fleet", vetPackage().BuildInstance().ID()), cue.Str("steps"), cue.Str("machines"))
	return as[[]module.Object](t, result.LookupPath(steps)), ""
}
