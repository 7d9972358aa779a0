package write

import (
	"maps"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
)

// withApprovalRecord returns the desired annotations, and what the live object
// remembers of approvals.
func withApprovalRecord(desired, live *kube.Object) map[string]string {
	keys := delivery.Approval()
	record := map[string]string{keys.Spent: delivery.SpentAfter(&live.ObjectMeta, &desired.ObjectMeta), keys.CommandLine: live.Annotations[keys.CommandLine]}
	maps.DeleteFunc(record, func(_, value string) bool { return value == "" })
	if len(record) == 0 {
		return desired.Annotations
	}
	maps.Copy(record, desired.Annotations)
	return record
}
