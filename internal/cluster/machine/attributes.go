package machine

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/inventory"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// maxMismatches keeps a message short enough for the remedy to fit.
const maxMismatches = 3

// compareAttributes holds what Git declares against what the BMC and the
// installer report. There is no condition unless some fact is on both sides.
func (m Machine) compareAttributes() (match metav1.Condition, observed bool) {
	if m.Tinkerbell == nil {
		return match, false
	}
	byAgent, byBMC := m.compareWith(tinkerbell.AgentReport(m.Tinkerbell)), m.compareWith(tinkerbell.BMCReport(m.Tinkerbell))
	message := listMismatches(byBMC.Mismatches)
	if len(byAgent.Mismatches) > 0 {
		if message != "" {
			message = " The BMC reports that " + message + "."
		}
		message = "the installer reported that " + listMismatches(byAgent.Mismatches) + "." + message + " " + tinkerbell.StaleAgentReport(m.Tinkerbell)
	}
	const name = schemas.ConditionAttributesMatch
	switch {
	case byAgent.InstallDiskChanged:
		return Condition(name, metav1.ConditionFalse, "InstallDiskChanged", message), true
	case message != "":
		return Condition(name, metav1.ConditionFalse, "AttributesDiffer", message), true
	case byAgent.Compared || byBMC.Compared:
		return Condition(name, metav1.ConditionTrue, "AttributesMatch", ""), true
	}
	return match, false
}

func (m Machine) compareWith(seen inventory.Report, found bool) inventory.Comparison {
	if !found {
		return inventory.Comparison{}
	}
	return seen.Compare(m.declaredAttributes(), m.Identity())
}

// declaredAttributes are empty for a machine that Wrought did not render.
func (m Machine) declaredAttributes() schemas.Attributes {
	spec := []byte(m.Tinkerbell.Annotations[tinkerbell.Keys().Carried])
	if m.Hardware != nil {
		spec = m.Hardware.Spec
	}
	return kube.Decode[struct{ Attributes schemas.Attributes }](spec).Attributes
}

func listMismatches(mismatches []string) string {
	if more := len(mismatches) - maxMismatches; more > 0 {
		return fmt.Sprintf("%s; and %d more", strings.Join(mismatches[:maxMismatches], "; "), more)
	}
	return strings.Join(mismatches, "; ")
}
