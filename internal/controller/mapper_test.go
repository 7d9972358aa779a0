package controller

import (
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

func TestAMachineThatBreaksTheModuleSparesItsBatch(t *testing.T) {
	orderOf := func(name, instance string) order {
		hardware := &kube.Object{Body: kube.Body{Spec: []byte(`{"instance": ` + instance + `}`)}}
		hardware.Namespace, hardware.Name = "metal", name
		return order{hardware, make(chan *tinkerbell.Mapped, 1)}
	}
	batch := []order{
		orderOf("first", `{"id": "a"}`),
		orderOf("broken", `{"id": "b", "os": "no struct"}`),
		orderOf("last", `{"id": "c"}`),
	}
	evaluate(batch)
	for i, want := range []string{"first", "", "last"} {
		var got string
		if mapped := <-batch[i].done; mapped != nil {
			got = mapped.Objects[0].Name
		}
		if got != want {
			t.Errorf("order %d got the objects of %q, want %q", i, got, want)
		}
	}
}
