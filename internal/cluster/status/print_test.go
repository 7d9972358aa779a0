package status

import (
	"fmt"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
)

// printed is the tree of 2,000 machines in four pools, with some BMCs missing.
func printed(t *testing.T, faulty func(i int) bool) string {
	t.Helper()
	var machines []machine.Machine
	for i := range 2000 {
		m := machine.Machine{Namespace: "metal", Name: fmt.Sprintf("n%04d", i), Tinkerbell: new(kube.Object)}
		m.Tinkerbell.Labels = map[string]string{machine.InstanceLabel: "dc1", delivery.PoolLabel: fmt.Sprint("pool", i%4)}
		if faulty(i) {
			m.Tinkerbell.Spec = []byte(`{"bmcRef": {"name": "gone"}}`)
		}
		machines = append(machines, m)
	}
	var text strings.Builder
	if err := (Tree{Fleets: build(machines, nil)}).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestLargeFleetsFitOnAScreen(t *testing.T) {
	const screen = 24
	for want, faulty := range map[string]func(int) bool{
		"Machine/n1400":    func(i int) bool { return i%700 == 0 },
		"499 more like it": func(int) bool { return true },
	} {
		if text := printed(t, faulty); strings.Count(text, "\n") > screen || !strings.Contains(text, want) {
			t.Errorf("want %q within %d lines, got\n%s", want, screen, text)
		}
	}
}
