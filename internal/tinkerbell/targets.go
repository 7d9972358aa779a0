package tinkerbell

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/kube"
)

// Workflows are a cluster's Workflows, by whom they are for.
type Workflows map[Target][]*kube.Object

// IndexWorkflows sorts Workflows by their targets.
func IndexWorkflows(objects []*kube.Object) Workflows {
	index := Workflows{}
	for _, workflow := range objects {
		for _, target := range Targets(workflow) {
			index[target] = append(index[target], workflow)
		}
	}
	return index
}

// For returns the Workflows for a Hardware, which may be nil.
func (w Workflows) For(hardware *kube.Object) []*kube.Object {
	if len(w) == 0 {
		return nil
	}
	return WorkflowsFor(hardware, func(target Target) []*kube.Object { return w[target] })
}

// WorkflowsFor is For with an index of the caller's.
func WorkflowsFor(hardware *kube.Object, find func(Target) []*kube.Object) (workflows []*kube.Object) {
	for _, target := range TargetsOf(hardware) {
		workflows = append(workflows, find(target)...)
	}
	slices.SortFunc(workflows, kube.CompareAge)
	return slices.CompactFunc(workflows, func(a, b *kube.Object) bool { return a.Ref() == b.Ref() })
}

// TargetsOf lists the ways in which a Workflow can name a Hardware, or nil.
func TargetsOf(hardware *kube.Object) []Target {
	if hardware == nil {
		return nil
	}
	id := IdentityOf(hardware)
	targets := []Target{byName(hardware.Namespace, hardware.Name)}
	for _, agent := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(id.IDs, id.MACs)))) {
		targets = append(targets, byAgent(agent))
	}
	return targets
}

// Target is a way in which a Workflow names a machine.
type Target string

// byName is the target of a Workflow's hardwareRef.
func byName(namespace, name string) Target { return Target("hardware " + namespace + "/" + name) }

// byAgent is the target of a task. An installer takes its tasks from every namespace.
func byAgent(id string) Target { return Target("agent " + strings.ToLower(id)) }

// Targets lists whom a Workflow is for. It needs no hardwareRef to erase a disk.
func Targets(workflow *kube.Object) []Target {
	spec := kube.Decode[workflowSpec](workflow.Spec)
	var targets []Target
	if spec.HardwareRef != "" {
		targets = append(targets, byName(workflow.Namespace, spec.HardwareRef))
	}
	for _, id := range spec.HardwareMap {
		targets = append(targets, byAgent(id))
	}
	for _, task := range kube.Decode[workflowStatus](workflow.Status).Tasks {
		targets = append(targets, byAgent(task.AgentID))
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
