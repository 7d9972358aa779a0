package tinkerbell

import (
	"bytes"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"wrought.dev/wrought/internal/cluster/kube"
)

// sign is a value on a Hardware that shows its use. An empty Value stands for any but Except.
type sign struct {
	Path          []string
	Value, Except string
}

func (s sign) isOn(hardware *kube.Object) bool {
	var found string
	switch s.Path[1] {
	case "finalizers":
		return slices.Contains(hardware.Finalizers, s.Value)
	case "labels":
		found = hardware.Labels[s.Path[2]]
	case "annotations":
		found = hardware.Annotations[s.Path[2]]
	default:
		// Few specs have the value at all, and the others need no decoding.
		if bytes.Contains(hardware.Spec, []byte(s.Value)) {
			found, _, _ = unstructured.NestedString(kube.Decode[map[string]any](hardware.Spec), s.Path[1:]...)
		}
	}
	return found != "" && found != s.Except && (s.Value == "" || found == s.Value)
}

func anyOn(signs []sign, hardware *kube.Object) bool {
	return slices.ContainsFunc(signs, func(s sign) bool { return s.isOn(hardware) })
}

// Claimed reports whether the Cluster API provider has claimed a Hardware.
func Claimed(hardware *kube.Object) bool { return anyOn(declared().InUse.Claimed, hardware) }

// Provisioned reports whether the provider has marked a Hardware as installed.
func Provisioned(hardware *kube.Object) bool { return anyOn(declared().InUse.Provisioned, hardware) }

// Armed reports whether any port of a Hardware is offered the installer.
func Armed(hardware *kube.Object) bool {
	return slices.ContainsFunc(portsOf(hardware), func(p port) bool { return p.Netboot.AllowPXE })
}

// Use is what a machine's Hardware and Workflows say about who depends on it.
type Use struct {
	Claimed, Provisioned bool
	// Installing is set from the start of an install to its end.
	Installing bool
	// Unfinished and Succeeded are the newest such Workflows, or nil.
	Unfinished, Succeeded *Install
	// Failed is the newest Workflow, if it has failed or timed out.
	Failed *Install
}

// UseOf reads a Hardware and the Workflows for it.
func UseOf(hardware *kube.Object, workflows []*kube.Object) Use {
	use := Use{Claimed: Claimed(hardware), Provisioned: Provisioned(hardware)}
	for _, object := range slices.SortedFunc(slices.Values(workflows), kube.CompareAge) {
		workflow := readWorkflow(object)
		use.Failed = nil
		switch workflow.State {
		case "SUCCESS":
			use.Succeeded = workflow
		case "FAILED", "TIMEOUT":
			use.Failed = workflow
		default:
			use.Unfinished = workflow
		}
	}
	use.Installing = use.Unfinished != nil || use.Claimed && !use.Provisioned && Armed(hardware)
	return use
}

// InUse reports whether a change to the machine could hurt someone.
func (u Use) InUse() bool {
	return u.Claimed || u.Provisioned || u.Installing || u.Succeeded != nil
}
