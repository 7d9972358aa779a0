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
	reason, message := tinkerbell.InstallFault(m.Tinkerbell, use, m.InUseAs)
	if mac, other := m.duplicateMAC(); other != nil {
		reason = "DuplicateMAC"
		remedy := "delete one of them"
		if m.Replaces(other) {
			remedy = "delete that discovered object, as wrought apply does"
		}
		message = fmt.Sprintf("MAC %s is also on %s in namespace %s, so Tinkerbell knows it as neither; %s", mac, other.Ref(), other.Namespace, remedy)
	}
	if reason == "" {
		return nil
	}
	return new(Condition(schemas.ConditionReady, metav1.ConditionFalse, reason, message))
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
		if ref.Kind == tinkerbell.Hardware {
			for _, mac := range IdentityOf(object).MACs {
				byMAC[mac] = append(byMAC[mac], object)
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
