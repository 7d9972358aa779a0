package tinkerbell

import (
	"bytes"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
)

// The netboot policies under which allowPXE is Git's, and not state.
const (
	Always = "always"
	Never  = "never"
)

// NetbootPolicy is Always, Never or, for onDemand, empty.
func NetbootPolicy(hardware *kube.Object) string { return hardware.Annotations[Keys().Netboot] }

// LeftArmed reports whether a Hardware is armed and shows the traces of an install,
// as opposed to having been created armed or armed by hand. The traces are
// Tinkerbell's write to the ports, or the user data that a claimant left.
func LeftArmed(hardware *kube.Object) bool {
	return Armed(hardware) && slices.ContainsFunc(hardware.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		if entry.FieldsV1 == nil || entry.Subresource != "" || delivery.IsAuthor(entry.Manager) {
			return false
		}
		fields := entry.FieldsV1.GetRawBytes()
		return bytes.Contains(fields, []byte(`"f:userData"`)) ||
			strings.HasPrefix(entry.Manager, "tink") && bytes.Contains(fields, []byte(`"f:interfaces"`))
	})
}
