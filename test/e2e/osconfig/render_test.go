package osconfig

import (
	"bytes"
	"encoding/json"
	"testing"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

const annotation = "wrought.dev/network-config"

// render returns the objects of a values file, or its findings.
func render(t *testing.T, file []byte) ([]module.Object, error) {
	read, err := values.Read([]string{values.Stdin}, bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	keep := func(object module.Object) (module.Object, error) { return object, nil }
	return fleet.Render(t.Context(), read, fleet.Instance{Name: "dc1", Namespace: "metal"}, keep)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type machine struct {
	schemas.Hardware
	config string
}

// rendered gives each machine's config, which must be the same on both routes.
func rendered(t *testing.T, given schemas.Values) (machines []machine) {
	own := must(render(t, must(json.Marshal(schemas.ValuesFile{Values: given}))))
	given.Output = "tinkerbell"
	direct := must(render(t, must(json.Marshal(schemas.ValuesFile{Values: given}))))
	for i, mapped := range must(module.Tinkerbell(own)) {
		if len(mapped.Findings) > 0 {
			t.Fatal(mapped.Findings)
		}
		m := machine{config: values.Get[string](direct[i], "metadata", "annotations", annotation)}
		if stored := values.Get[string](mapped.Objects[0], "metadata", "annotations", annotation); stored != m.config || stored == "" {
			t.Fatalf("the values give\n%s\nand the controller\n%s", m.config, stored)
		}
		if err := json.Unmarshal(must(json.Marshal(own[i])), &m.Hardware); err != nil {
			t.Fatal(err)
		}
		machines = append(machines, m)
	}
	return machines
}
