package machine

import (
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Workflows are a cluster's Workflows, by whom they are for.
type Workflows map[tinkerbell.Target][]*kube.Object

// IndexWorkflows sorts Workflows by their targets.
func IndexWorkflows(objects []*kube.Object) Workflows {
	index := Workflows{}
	for _, workflow := range objects {
		for _, target := range tinkerbell.Targets(workflow) {
			index[target] = append(index[target], workflow)
		}
	}
	return index
}

// For returns the Workflows for a Tinkerbell Hardware, which may be nil.
func (w Workflows) For(hardware *kube.Object) []*kube.Object {
	if len(w) == 0 {
		return nil
	}
	return WorkflowsFor(hardware, func(target tinkerbell.Target) []*kube.Object { return w[target] })
}

// WorkflowsFor is For with an index of the caller's.
func WorkflowsFor(hardware *kube.Object, find func(tinkerbell.Target) []*kube.Object) (workflows []*kube.Object) {
	for _, target := range TargetsOf(hardware) {
		workflows = append(workflows, find(target)...)
	}
	slices.SortFunc(workflows, kube.CompareAge)
	return slices.Compact(workflows)
}

// TargetsOf lists the ways in which a Workflow can name a Tinkerbell Hardware, or nil.
func TargetsOf(hardware *kube.Object) []tinkerbell.Target {
	if hardware == nil {
		return nil
	}
	id := IdentityOf(hardware)
	targets := []tinkerbell.Target{tinkerbell.ByName(hardware.Namespace, hardware.Name)}
	for _, agent := range canonicalSet(slices.Concat(id.IDs, id.MACs), canonicalMAC) {
		targets = append(targets, tinkerbell.ByAgent(agent))
	}
	return targets
}
