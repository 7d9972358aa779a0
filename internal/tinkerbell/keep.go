package tinkerbell

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
)

var (
	userDataPath = []string{"spec", "userData"}
	portsPath    = []string{"spec", "interfaces"}
)

// State knows what controllers keep in one live object, so that an apply can spare
// it. The mutating policy in templates/setup does the same for Timoni. The zero State
// is that of any object but a Hardware.
type State struct {
	hardware *kube.Object
	use      Use
}

// StateOf reads a live object and the Workflows for its machine.
func StateOf(live *kube.Object, workflows []*kube.Object) State {
	if live.Ref().Kind != Hardware {
		return State{}
	}
	return State{live, UseOf(live, workflows)}
}

// Has reports whether the field at a path is state, whoever wrote it.
func (s State) Has(path []string) bool {
	if len(path) > 2 && path[0] == "metadata" {
		return IsStateKey(path[2]) && (path[2] != Keys().Claimant || s.hardware == nil || !IsOutOfService(s.hardware))
	}
	isPath := func(other []string) bool { return slices.Equal(path, other) }
	return s.hardware != nil && slices.ContainsFunc(StateFields(), isPath) || s.use.Claimed && isPath(userDataPath)
}

// Shared lists the fields that stay Git's to remove although a controller has come to
// own them. Arming one port takes the whole list.
func (s State) Shared() [][]string {
	if s.hardware == nil {
		return nil
	}
	if IsOutOfService(s.hardware) {
		// The policy sets this label in the provider's name.
		return [][]string{portsPath, {"metadata", "labels", Keys().Claimant}}
	}
	return [][]string{portsPath}
}

// DropsZero reports whether a zero at a path is the same as no value, since the
// controllers drop it when they write the object back.
func (s State) DropsZero(path []string) bool {
	// For these two, false is a decision and absence is none.
	name := path[len(path)-1]
	return s.hardware != nil && path[0] == "spec" && name != "allowPXE" && name != "allowWorkflow"
}

// Keep changes want, the JSON of desired, so that applying it overwrites no state in
// have. Most state is safe as it is, in fields that Git does not name. applied reports
// whether an earlier apply owns a field.
func (s State) Keep(desired *kube.Object, want, have map[string]any, applied func(path []string) bool) {
	spec := at[map[string]any](want, "spec")
	if s.hardware == nil || spec == nil {
		return
	}
	if userData := at[any](have, userDataPath...); s.use.Claimed && userData != nil {
		delete(spec, "userData")
		if applied(userDataPath) {
			spec["userData"] = userData
		}
	}

	if s.goesOut(desired) {
		return
	}
	delete(at[map[string]any](want, "metadata", "labels"), Keys().Claimant)

	// The list of ports is replaced as a whole, and an edit may reorder it.
	macOf := func(port any) string { return identity.CanonicalMAC(at[string](port, "dhcp", "mac")) }
	before := at[[]any](have, portsPath...)
	for _, port := range at[[]any](want, portsPath...) {
		var stored any
		if i := slices.IndexFunc(before, func(old any) bool { return macOf(port) != "" && macOf(old) == macOf(port) }); i >= 0 {
			stored = before[i]
		}
		if armed, netboot := s.allowPXE(NetbootPolicy(desired), stored), at[map[string]any](port, "netboot"); armed != nil && netboot != nil {
			netboot["allowPXE"] = armed
		}
	}
}

// allowPXE returns what a port's must be under a policy, or nil if it is as Git has
// it. stored is the port's live entry, or nil.
func (s State) allowPXE(policy string, stored any) any {
	earlier := NetbootPolicy(s.hardware)
	switch {
	case policy == always && s.use.Provisioned && s.use.Unfinished == nil:
		return false
	case policy == always && earlier == policy && s.use.InUse():
		// A Workflow has the last word: it disarms at the end of an install.
		return Armed(s.hardware)
	case policy != "" || earlier != "" || stored == nil:
		return nil
	case at[any](stored, "netboot") == nil && Discovered(s.hardware) && !s.use.Provisioned && s.use.Succeeded == nil:
		// A discovered port has no netboot, which in auto-proxy mode is the same as armed.
		return true
	}
	return at[any](stored, "netboot", "allowPXE")
}

// at returns the value at a path of decoded JSON, or zero.
func at[T any](value any, path ...string) T {
	parent, _ := value.(map[string]any)
	found, _, _ := unstructured.NestedFieldNoCopy(parent, path...)
	typed, _ := found.(T)
	return typed
}
