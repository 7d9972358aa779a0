package status

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// The kinds of the nodes that are no object.
const (
	kindFleet   = "Fleet"
	kindPool    = "Pool"
	kindMachine = "Machine"
)

// Node is a fleet, a pool, a machine or one of a machine's objects.
type Node struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	// Name is empty for the machines that are in no fleet, or no pool.
	Name  string `json:"name"`
	Phase string `json:"phase,omitempty"`
	// Ready is empty for a machine that is out of service, and has no fault besides.
	Ready   metav1.ConditionStatus `json:"ready,omitempty"`
	Reason  string                 `json:"reason,omitempty"`
	Message string                 `json:"message,omitempty"`
	// OutOfService is the reason why a machine is out of service.
	OutOfService string    `json:"outOfService,omitempty"`
	Created      time.Time `json:"created,omitzero"`
	Children     []*Node   `json:"children,omitempty"`

	// leaving says why a machine is or will be out of service. Folding keeps it in sight.
	leaving string
}

func (n *Node) withCondition(c *metav1.Condition) *Node {
	n.Ready = metav1.ConditionUnknown
	if c != nil {
		n.Ready, n.Reason, n.Message = c.Status, c.Reason, c.Message
	}
	return n
}

func build(machines []machine.Machine, claimants claimants) []*Node {
	byFleet := map[machine.Fleet]map[string][]*Node{}
	for _, m := range machines {
		fleet := machine.Fleet{Namespace: m.Namespace, Name: machine.FleetOf(m.Main()).Name}
		if byFleet[fleet] == nil {
			byFleet[fleet] = map[string][]*Node{}
		}
		pool := m.Main().Labels[delivery.PoolLabel]
		byFleet[fleet][pool] = append(byFleet[fleet][pool], machineNode(m, claimants))
	}

	fleets := []*Node{}
	for _, fleet := range slices.SortedFunc(maps.Keys(byFleet), func(a, b machine.Fleet) int { return cmp.Compare(a.String(), b.String()) }) {
		node := &Node{Kind: kindFleet, Namespace: fleet.Namespace, Name: fleet.Name}
		var all []*Node
		for _, pool := range slices.Sorted(maps.Keys(byFleet[fleet])) {
			members := byFleet[fleet][pool]
			node.Children = append(node.Children, (&Node{Kind: kindPool, Name: pool, Children: members}).summing(members))
			all = append(all, members...)
		}
		fleets = append(fleets, node.summing(all))
	}
	return fleets
}

// summing gives a node the worst readiness and the greatest age of its machines.
func (n *Node) summing(machines []*Node) *Node {
	counts := map[metav1.ConditionStatus]int{}
	n.Phase, n.Created = machines[0].Phase, machines[0].Created
	for _, m := range machines {
		counts[m.Ready]++
		if m.Created.Before(n.Created) {
			n.Created = m.Created
		}
		if m.Phase != n.Phase {
			n.Phase = "Mixed"
		}
	}
	out := counts[""]
	n.Message = fmt.Sprintf("%d of %d ready", counts[metav1.ConditionTrue], len(machines)-out)
	if out > 0 {
		n.Message += fmt.Sprintf(", %d out of service", out)
	}
	switch {
	case counts[metav1.ConditionFalse] > 0:
		n.Ready, n.Reason = metav1.ConditionFalse, "MachinesNotReady"
	case out == len(machines):
		n.Reason = string(schemas.PhaseOutOfService)
	case counts[metav1.ConditionUnknown] > 0:
		n.Ready, n.Reason = metav1.ConditionUnknown, "MachinesUnknown"
	default:
		n.Ready, n.Reason = metav1.ConditionTrue, "Ready"
	}
	return n
}

// statusOf derives the status afresh, so that it is right while no controller
// runs. Only how the last sync went is taken from what the controller stored.
func statusOf(m machine.Machine) schemas.HardwareStatus {
	if m.Hardware == nil {
		return m.Status(machine.InSync)
	}
	stored := m.StoredStatus()
	if m.Tinkerbell == nil && m.Hardware.DeletionTimestamp == nil && meta.FindStatusCondition(stored.Conditions, schemas.ConditionReady) != nil {
		return stored
	}
	return m.Status(m.LastSync())
}

func machineNode(m machine.Machine, claimants claimants) *Node {
	status := statusOf(m)
	condition := func(name string) *metav1.Condition { return meta.FindStatusCondition(status.Conditions, name) }
	node := (&Node{Kind: kindMachine, Name: m.Name, Phase: string(status.Phase), Created: m.Main().CreationTimestamp.Time}).
		withCondition(condition(schemas.ConditionReady))
	if service := condition(schemas.ConditionOutOfService); service != nil {
		note := "out of service once it is released: " + service.Message
		if service.Status == metav1.ConditionTrue {
			node.OutOfService, note = service.Message, "out of service: "+service.Message
		}
		if condition(schemas.ConditionReady) == nil {
			node.Ready, node.Reason, note = "", service.Reason, service.Message
		}
		node.Message = strings.TrimPrefix(node.Message+"; "+note, "; ")
		node.leaving = note
	}

	if m.Tinkerbell != nil {
		child := &Node{Kind: "TinkerbellHardware", Name: m.Name, Phase: "NetbootOff", Created: m.Tinkerbell.CreationTimestamp.Time}
		if *status.NetbootArmed {
			child.Phase = "NetbootArmed"
		}
		health := condition(schemas.ConditionSynced)
		if match := condition(schemas.ConditionAttributesMatch); match != nil && match.Status == metav1.ConditionFalse {
			health = match
		}
		node.Children = append(node.Children, child.withCondition(health))
	}
	if ref, has := tinkerbell.BMCRef(m.Tinkerbell); has {
		child := &Node{Kind: "BMC", Name: ref.Name, Phase: map[string]string{"on": "PoweredOn", "off": "PoweredOff", "unknown": "Unknown"}[status.PowerState]}
		if m.BMC != nil {
			child.Created = m.BMC.CreationTimestamp.Time
		}
		node.Children = append(node.Children, child.withCondition(condition(schemas.ConditionBMCReachable)))
	}
	if claim := status.Claim; claim != nil && claim.Name != "" {
		child := &Node{Kind: tinkerbell.Claimant.Kind, Namespace: cmp.Or(claim.Namespace, m.Namespace), Name: claim.Name}
		node.Children = append(node.Children, claimantNode(child, claimants[[2]string{child.Namespace, child.Name}]))
	}
	return node
}

func claimantNode(node *Node, claimant *kube.Object) *Node {
	if claimant == nil {
		node.Phase, node.Ready, node.Reason = "Unknown", metav1.ConditionUnknown, "NotObserved"
		return node
	}
	provisioned, ready := tinkerbell.ClaimantStatus(claimant)
	node.Created = claimant.CreationTimestamp.Time
	node.Phase, node.Ready, node.Reason = string(schemas.PhaseProvisioning), metav1.ConditionFalse, "NotProvisioned"
	if provisioned {
		node.Phase, node.Ready, node.Reason = string(schemas.PhaseProvisioned), metav1.ConditionTrue, "Ready"
	}
	if ready != nil {
		node.withCondition(ready)
	}
	if claimant.DeletionTimestamp != nil {
		node.Phase = string(schemas.PhaseDeleting)
	}
	return node
}
