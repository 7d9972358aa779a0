package machine

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// installFault returns the Ready condition of a machine that cannot be installed,
// or whose install went wrong, and otherwise nil.
func (m Machine) installFault(use tinkerbell.Use) *metav1.Condition {
	fault := func(reason, format string, args ...any) *metav1.Condition {
		return new(Condition(schemas.ConditionReady, metav1.ConditionFalse, reason, fmt.Sprintf(format, args...)))
	}
	workflow := cmp.Or(use.Unfinished, use.Failed)
	awaitsInstall := use.Claimed && !use.Provisioned && use.Succeeded == nil
	ports := tinkerbell.Ports(m.Tinkerbell)
	policy := tinkerbell.NetbootPolicy(m.Tinkerbell)

	switch mac, other := m.duplicateMAC(); {
	case other != nil:
		return fault("DuplicateMAC", "MAC %s is also on %s in namespace %s, so Tinkerbell knows it as neither; delete one of them", mac, other.Ref(), other.Namespace)
	case awaitsInstall && (len(ports) == 0 || ports[0].DHCP.IP.Address == ""):
		return fault("NoBootAddress", "it is %s, which cannot install it: its boot interface has no address", m.InUseAs())
	case policy == tinkerbell.Never && (workflow == nil && awaitsInstall || workflow != nil && workflow.Action == ""):
		return fault("NetbootForbidden", "an install waits for it, but its netboot.policy is never")
	case workflow.Failure() != "":
		return fault("InstallFailed", "%s", workflow.Failure())
	case !use.Claimed && use.Unfinished == nil && policy != tinkerbell.Always && tinkerbell.LeftArmed(m.Tinkerbell):
		return fault("LeftArmed", "an install left netboot armed, so the next boot runs the installer; set allowPXE to false on %s, or install it again", m.Tinkerbell.Ref())
	}
	return nil
}

func (m Machine) duplicateMAC() (string, *kube.Object) {
	if len(m.Duplicates) == 0 {
		return "", nil
	}
	other := slices.MinFunc(m.Duplicates, kube.CompareAge)
	theirs := IdentityOf(other).MACs
	shared := slices.DeleteFunc(IdentityOf(m.Tinkerbell).MACs, func(mac string) bool { return !slices.Contains(theirs, mac) })
	return cmp.Or(shared...), other
}

// FindDuplicates fills in each machine's Duplicates, from among the objects.
func (o Objects) FindDuplicates(machines []Machine) {
	byMAC := map[string][]*kube.Object{}
	for ref, object := range o {
		if ref.Kind == kube.TinkerbellHardware {
			for _, port := range tinkerbell.Ports(object) {
				if mac := canonicalMAC(port.DHCP.MAC); mac != "" {
					byMAC[mac] = append(byMAC[mac], object)
				}
			}
		}
	}
	duplicates := map[*kube.Object][]*kube.Object{}
	for _, holders := range byMAC {
		for _, holder := range holders {
			if at := slices.IndexFunc(holders, func(other *kube.Object) bool { return other != holder }); at >= 0 {
				duplicates[holder] = append(duplicates[holder], holders[at])
			}
		}
	}
	for i, m := range machines {
		machines[i].Duplicates = duplicates[m.Tinkerbell]
	}
}
