package controller

import (
	"testing"

	"wrought.dev/wrought/internal/module"
	"wrought.dev/wrought/internal/values"
)

func TestAMachineThatBreaksTheModuleSparesItsBatch(t *testing.T) {
	orderOf := func(name string, instance module.Object) order {
		return order{done: make(chan *module.Mapped, 1), source: module.Object{
			"metadata": module.Object{"name": name, "namespace": "metal"},
			"spec":     module.Object{"instance": instance},
		}}
	}
	batch := []order{
		orderOf("first", module.Object{"id": "a"}),
		orderOf("broken", module.Object{"id": "b", "os": module.Object{"unknown": "field"}}),
		orderOf("last", module.Object{"id": "c"}),
	}
	evaluate(batch)
	for i, want := range []string{"first", "", "last"} {
		var got string
		if mapped := <-batch[i].done; mapped != nil {
			got = values.Get[string](mapped.Objects[0], "metadata", "name")
		}
		if got != want {
			t.Errorf("order %d got the objects of %q, want %q", i, got, want)
		}
	}
}
