package plan

import (
	"fmt"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

func TestWhatAPlanWritesAndFlags(t *testing.T) {
	const (
		ours    = "instance.timoni.sh/name: dc1, instance.timoni.sh/namespace: metal"
		claimed = ours + ", v1alpha1.tinkerbell.org/ownerName: cp"
	)
	hardware := func(name, labels, id string) *kube.Object {
		return testobject.Parse(t, tinkerbell.Hardware, fmt.Sprintf(`{spec: {agentID: %s}, metadata: {namespace: metal, name: %s, labels: {%s},
			managedFields: [{manager: timoni, operation: Apply, fieldsV1: {"f:spec": {"f:agentID": {}}}}]}}`, id, name, labels))
	}
	type objects = []*kube.Object
	wanted := objects{hardware("a", ours, "new")}

	for name, c := range map[string]struct {
		live    objects
		options Options
		want    string
	}{
		"nothing to do":        {wanted, Options{}, ""},
		"a free machine":       {objects{hardware("a", ours, "old")}, Options{}, "writes a"},
		"a claimed machine":    {objects{hardware("a", claimed, "old")}, Options{}, "writes a, in-use a"},
		"allowed by name":      {objects{hardware("a", claimed, "old")}, Options{AllowInUse: []string{"a"}}, "writes a"},
		"another's machine":    {objects{hardware("a", "instance.timoni.sh/name: dc2", "new")}, Options{}, "writes a, takeover a"},
		"left behind":          {objects{wanted[0], hardware("b", ours, "b")}, Options{}, ""},
		"a rename":             {objects{hardware("b", ours, "new")}, Options{}, "writes a, clash a"},
		"a rename with prune":  {objects{hardware("b", ours, "new")}, Options{Prune: true, PruneLimit: 1}, "writes b, writes a"},
		"over the limit":       {objects{wanted[0], hardware("b", ours, "b")}, Options{Prune: true}, "writes b, prune-limit dc1"},
		"a claimed prune":      {objects{wanted[0], hardware("b", claimed, "b")}, Options{Prune: true, AllowInUse: []string{AllMachines}}, "in-use b"},
		"outside the selector": {objects{hardware("b", ours, "b")}, Options{Prune: true, Selector: machine.NameLabel + "=a"}, "writes a"},
	} {
		seen := &observer{rendered: append(objects{}, wanted...), live: machine.Listing{Objects: machine.Objects{}}}
		seen.live.Add(c.live...)
		c.options.Fleet = machine.Fleet{Namespace: "metal", Name: "dc1"}
		p, err := decide(t.Context(), seen, c.options)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got []string
		for _, task := range p.Tasks() {
			if task.Writes() > 0 {
				got = append(got, "writes "+task.Name)
			}
		}
		for _, flag := range p.AllFlags() {
			if !flag.Allowed {
				got = append(got, string(flag.Kind)+" "+flag.Name)
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
