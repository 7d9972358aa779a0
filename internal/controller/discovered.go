package controller

import (
	"context"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// syncOverDiscovered is sync for a machine that Tinkerbell may have discovered. As in
// package apply, that Hardware gives up its MACs before, and goes after.
func (p *reconciliation) syncOverDiscovered(ctx context.Context) error {
	replaced := p.store.replacedBy(p.Machine)
	for i, object := range replaced {
		if isVacated(object) {
			continue
		}
		if err := p.wrote(&replaced[i])(p.client.Set(ctx, object, name, tinkerbell.WithoutPorts())); err != nil {
			return err
		}
		if err := p.store.await(ctx, replaced[i:i+1]); err != nil {
			return err
		}
	}
	if err := p.sync(ctx); err != nil {
		return err
	}
	for _, object := range replaced {
		if err := p.delete(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

func isVacated(object *kube.Object) bool { return len(machine.IdentityOf(object).MACs) == 0 }

// replacedBy returns the discovered Hardware that are this machine, and free. One that
// appears beside a synced machine stays, as a fault: its installer has another id, and
// would be discovered again without end.
func (s *store) replacedBy(m machine.Machine) (replaced []*kube.Object) {
	for _, key := range m.Identity().Keys() {
		for _, object := range s.find(tinkerbell.Hardware, key.What) {
			if m.Replaces(object) && (m.Tinkerbell == nil || isVacated(object)) && !slices.Contains(replaced, object) &&
				!tinkerbell.UseOf(object, s.workflowsOf(object)).InUse() {
				replaced = append(replaced, object)
			}
		}
	}
	return replaced
}
