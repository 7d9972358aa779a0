package status

import (
	"fmt"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cli/term"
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

func TestANarrowTerminalKeepsTheTreeAndTheText(t *testing.T) {
	const message = "ファームウェアの更新 has failed, so the next boot runs the installer; see hardware.tinkerbell.org/r01-n04-with-a-long-name"
	bmc := &Node{Kind: "BMC", Name: "bmc-r01-n04-with-a-long-name", Phase: "PoweredOn", Ready: "True", Reason: "Contactable"}
	faulty := &Node{Kind: kindMachine, Name: "r01-n04", Phase: "Available", Ready: "False", Reason: "LeftArmed", Message: message, Children: []*Node{bmc}}
	pool := &Node{Kind: kindPool, Name: "workers", Children: []*Node{faulty, {Kind: kindMachine, Name: "r01-n05", Ready: "True"}}}
	fleets := []*Node{{Kind: kindFleet, Name: "dc1", Children: []*Node{pool}}}
	letters := strings.NewReplacer(" ", "", "│", "", "\n", "")
	for width := 20; width < 220; width++ {
		var text strings.Builder
		if err := (Tree{Fleets: fleets, Width: width}).WriteText(&text); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(text.String()) {
			if term.Columns(strings.TrimSuffix(line, "\n")) > width {
				t.Fatalf("a line is wider than %d:\n%s", width, &text)
			}
		}
		_, below, _ := strings.Cut(text.String(), "├─Machine/r01-n04")
		below, _, _ = strings.Cut(below, "\n  └─Machine/r01-n05")
		if strings.Count(below, "\n") != strings.Count(below, "\n  │ ") {
			t.Fatalf("the tree is broken at %d:\n%s", width, &text)
		}
		for _, want := range []string{message, bmc.Name, "LeftArmed", "PoweredOn"} {
			if !strings.Contains(letters.Replace(text.String()), letters.Replace(want)) {
				t.Fatalf("%q is lost at %d:\n%s", want, width, &text)
			}
		}
		if width == 60 || width == 80 || width == 120 {
			t.Log("\n" + text.String())
		}
	}
}
