package tinkerbell

import (
	"cmp"
	"fmt"

	"wrought.dev/wrought/internal/cluster/kube"
)

// InstallFault says why a machine cannot be installed, or how its install went wrong.
// The reason is empty if all is well. inUseAs is how a message names the claim.
func InstallFault(hardware *kube.Object, use Use, inUseAs func() string) (reason, message string) {
	install, policy := cmp.Or(use.Unfinished, use.Failed), NetbootPolicy(hardware)
	awaitsInstall := use.Claimed && !use.Provisioned && use.Succeeded == nil
	switch out := IsOutOfService(hardware); {
	case out && use.Unfinished != nil:
		return "NetbootForbidden", "the Workflow " + use.Unfinished.Name + " waits for it, but it is out of service"
	case out:
		return "", ""
	case OutOfServiceReason(hardware) != "" && !use.Claimed && use.Unfinished == nil:
		return "StillInService", "it is to be out of service, but can still be claimed; apply the values again"
	case awaitsInstall && IdentityOf(hardware).BootAddress == "":
		return "NoBootAddress", fmt.Sprintf("it is %s, which cannot install it: its boot interface has no address", inUseAs())
	case policy == never && (install == nil && awaitsInstall || install != nil && install.Action == ""):
		return "NetbootForbidden", "an install waits for it, but its netboot.policy is never"
	case install.failure() != "":
		return "InstallFailed", install.failure()
	case !use.Claimed && use.Unfinished == nil && policy != always && leftArmed(hardware):
		return "LeftArmed", fmt.Sprintf("an install left netboot armed, so the next boot runs the installer; set allowPXE to false on %s, or install it again", hardware.Ref())
	}
	return "", ""
}
