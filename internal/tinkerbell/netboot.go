package tinkerbell

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
)

// The netboot policies under which allowPXE is Git's, and not state.
const (
	always = "always"
	never  = "never"
)

// NetbootPolicy is always, never or, for onDemand, empty.
func NetbootPolicy(hardware *kube.Object) string { return hardware.Annotations[Keys().Netboot] }

// leftArmed reports whether a Hardware is armed and shows the traces of an install,
// as opposed to having been created armed or armed by hand. The traces are
// Tinkerbell's write to the ports, or the user data that a claimant left.
func leftArmed(hardware *kube.Object) bool {
	return Armed(hardware) && slices.ContainsFunc(hardware.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		if entry.FieldsV1 == nil || entry.Subresource != "" || delivery.IsAuthor(entry.Manager) {
			return false
		}
		fields := entry.FieldsV1.GetRawBytes()
		return bytes.Contains(fields, []byte(`"f:userData"`)) ||
			strings.HasPrefix(entry.Manager, "tink") && bytes.Contains(fields, []byte(`"f:interfaces"`))
	})
}

// Disarming returns the JSON pointers and values that disarm a Hardware that is out of
// service or has the policy never, or nothing.
func Disarming(hardware *kube.Object) map[string]any {
	fields := map[string]any{}
	for i, port := range portsOf(hardware) {
		if port.Netboot.AllowPXE && (NetbootPolicy(hardware) == never || IsOutOfService(hardware)) {
			fields[fmt.Sprintf("/spec/interfaces/%d/netboot/allowPXE", i)] = false
		}
	}
	return fields
}
