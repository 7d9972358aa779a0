package machine

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/schemas"
)

// carriedSpecAnnotation holds a machine's spec on Tinkerbell's Hardware.
const carriedSpecAnnotation = "wrought.dev/spec"

// maxMismatches keeps a message short enough for the remedy to fit.
const maxMismatches = 3

// compareAttributes holds what Git declares against what the BMC and the
// installer report. There is no condition unless some fact is on both sides.
func (m Machine) compareAttributes() (match metav1.Condition, observed bool) {
	if m.Tinkerbell == nil {
		return match, false
	}
	byAgent, byBMC := m.compareWith(agentReport(m.Tinkerbell)), m.compareWith(bmcReport(m.Tinkerbell))
	message := listMismatches(byBMC.mismatches)
	if len(byAgent.mismatches) > 0 {
		if message != "" {
			message = " The BMC reports that " + message + "."
		}
		message = "the installer reported that " + listMismatches(byAgent.mismatches) + "." + message + " " + staleAgentReport(m.Tinkerbell)
	}
	const name = schemas.ConditionAttributesMatch
	switch {
	case byAgent.installDiskChanged:
		return Condition(name, metav1.ConditionFalse, "InstallDiskChanged", message), true
	case message != "":
		return Condition(name, metav1.ConditionFalse, "AttributesDiffer", message), true
	case byAgent.compared || byBMC.compared:
		return Condition(name, metav1.ConditionTrue, "AttributesMatch", ""), true
	}
	return match, false
}

func (m Machine) compareWith(seen report, found bool) comparison {
	c := comparison{seen: seen}
	if found {
		declared, id := m.declaredAttributes(), m.Identity()
		// The install disk leads the message.
		c.disks(declared.Disks, schemas.DevicePath(id.InstallDisk))
		c.serial(string(declared.Serial))
		c.macs(id.MACs)
		c.memory(declared.Memory)
	}
	return c
}

// declaredAttributes are empty for a machine that Wrought did not render.
func (m Machine) declaredAttributes() schemas.Attributes {
	spec := []byte(m.Tinkerbell.Annotations[carriedSpecAnnotation])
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
