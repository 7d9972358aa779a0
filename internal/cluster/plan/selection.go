package plan

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
)

// narrow leaves the machines that the selector does not pick out of the plan. They
// stay as they are, and so count as outsiders when clashes are looked for.
func (p *Plan) narrow(live machine.Objects) error {
	if p.Selector == "" {
		return nil
	}
	selector, err := labels.Parse(p.Selector)
	if err != nil {
		return fmt.Errorf("the selector %q: %w", p.Selector, err)
	}
	p.skipped = map[kube.Ref]bool{}
	picked := false
	for _, m := range slices.Concat(p.desired.Machines(), live.Machines()) {
		have, want := live.Machine(m.Namespace, m.Name), p.desired.Machine(m.Namespace, m.Name)
		if m.Namespace != p.Fleet.Namespace || want.Main() == nil && machine.FleetOf(m.Main()) != p.Fleet {
			continue
		}
		if selector.Matches(labels.Merge(have.Labels(), want.Labels())) {
			picked = true
			continue
		}
		for _, object := range slices.Concat(have.Objects(), want.Objects()) {
			p.skipped[object.Ref()] = true
		}
	}
	if !picked {
		return fmt.Errorf("no machine of %s matches the selector %q", p.Fleet, p.Selector)
	}
	maps.DeleteFunc(p.desired, func(ref kube.Ref, _ *kube.Object) bool { return p.skipped[ref] })
	return nil
}
