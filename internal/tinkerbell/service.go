package tinkerbell

import "wrought.dev/wrought/internal/cluster/kube"

// OutOfServiceReason is why Git wants a Hardware out of service, or empty.
func OutOfServiceReason(hardware *kube.Object) string {
	return hardware.Annotations[Keys().OutOfService]
}

// IsOutOfService reports whether a Hardware has gone out, so that nothing claims it.
func IsOutOfService(hardware *kube.Object) bool {
	return hardware.Labels[Keys().Claimant] == declared().NoClaimant
}

// FollowsService reports whether going out of service, or coming back, sets the field at a path.
func FollowsService(path string) bool {
	_, field := PortField(path)
	return field == ".netboot.allowPXE" || path == "metadata.labels."+Keys().Claimant
}

// goesOut reports whether writing desired leaves the machine out of service. A
// claim, or a Workflow that was there first, has to end before that.
func (s State) goesOut(desired *kube.Object) bool {
	return OutOfServiceReason(desired) != "" && !s.use.Claimed && (s.use.Unfinished == nil || IsOutOfService(s.hardware))
}
