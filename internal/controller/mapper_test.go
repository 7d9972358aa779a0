package controller

import (
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

func TestAMachineThatBreaksTheModuleSparesItsBatch(t *testing.T) {
	requestFor := func(name, instance string) request {
		hardware := &kube.Object{Spec: []byte(`{"instance": ` + instance + `}`)}
		hardware.Namespace, hardware.Name = "metal", name
		return request{hardware, make(chan *tinkerbell.Mapped, 1)}
	}
	batch := []request{
		requestFor("first", `{"id": "a"}`),
		requestFor("broken", `{"id": "b", "os": "no struct"}`),
		requestFor("last", `{"id": "c"}`),
	}
	evaluate(batch)
	for i, want := range []string{"first", "", "last"} {
		var got string
		if mapped := <-batch[i].done; mapped != nil {
			got = mapped.Objects[0].Name
		}
		if got != want {
			t.Errorf("request %d got the objects of %q, want %q", i, got, want)
		}
	}
}
