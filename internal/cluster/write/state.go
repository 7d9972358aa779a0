package write

import (
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/tinkerbell"
)

var (
	userDataPath   = fieldpath.MakePathOrDie("spec", "userData")
	interfacesPath = fieldpath.MakePathOrDie("spec", "interfaces")
)

// state knows where controllers keep state in one live object. The mutating policy
// in templates/setup does the same for Timoni.
type state struct {
	// hardware is the live object if it is Tinkerbell's Hardware, or else nil.
	hardware *kube.Object
	use      tinkerbell.Use
}

func stateOf(live *kube.Object, workflows []*kube.Object) state {
	if live.Ref().Kind != kube.TinkerbellHardware {
		return state{}
	}
	return state{live, tinkerbell.UseOf(live, workflows)}
}

// holds reports whether a field is state, whoever wrote it.
func (s state) holds(path fieldpath.Path) bool {
	if fieldName(path, 0) == "metadata" {
		return fieldName(path, 1) == "finalizers" || tinkerbell.IsStateKey(fieldName(path, 2))
	}
	isPath := func(names []string) bool {
		return slices.EqualFunc(names, path, func(name string, step fieldpath.PathElement) bool {
			return step.FieldName != nil && *step.FieldName == name
		})
	}
	return s.hardware != nil && slices.ContainsFunc(tinkerbell.StateFields(), isPath) || s.use.Claimed && path.Equals(userDataPath)
}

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

// keep changes want so that applying it overwrites no state in have. Most state
// is safe as it is, in fields that Git does not name.
func (s state) keep(desired *kube.Object, want, have tree, ours *fieldpath.Set) {
	spec := values.Get[tree](want, "spec")
	if s.hardware == nil || spec == nil {
		return
	}
	if userData := values.Get[any](have, "spec", "userData"); s.use.Claimed && userData != nil {
		delete(spec, "userData")
		if ours.Has(userDataPath) {
			spec["userData"] = userData
		}
	}

	// The list of interfaces is replaced as a whole, and an edit may reorder it.
	before := values.Get[[]any](have, "spec", "interfaces")
	for _, entry := range values.Get[[]any](spec, "interfaces") {
		netboot, mac := field[tree](entry, "netboot"), field[string](entry, "dhcp", "mac")
		at := slices.IndexFunc(before, func(old any) bool { return mac != "" && machine.SameMAC(mac, field[string](old, "dhcp", "mac")) })
		var stored any
		if at >= 0 {
			stored = before[at]
		}
		if armed := s.allowPXE(tinkerbell.NetbootPolicy(desired), stored); armed != nil && netboot != nil {
			netboot["allowPXE"] = armed
		}
	}
}

// allowPXE returns what a port's must be under a policy, or nil if it is as Git has
// it. stored is the port's live entry, or nil.
func (s state) allowPXE(policy string, stored any) any {
	earlier := tinkerbell.NetbootPolicy(s.hardware)
	switch {
	case policy == tinkerbell.Always && s.use.Provisioned && s.use.Unfinished == nil:
		return false
	case policy == tinkerbell.Always && earlier == policy && s.use.InUse():
		// A Workflow has the last word: it disarms at the end of an install.
		return tinkerbell.Armed(s.hardware)
	case policy != "" || earlier != "" || stored == nil:
		return nil
	case field[any](stored, "netboot") == nil && s.hardware.Labels[tinkerbell.Keys().Discovered] != "" && !s.use.Provisioned && s.use.Succeeded == nil:
		// A discovered port has no netboot, which in auto-proxy mode is the same as armed.
		return true
	}
	return field[any](stored, "netboot", "allowPXE")
}

func field[T any](value any, path ...string) T {
	parent, _ := value.(tree)
	return values.Get[T](parent, path...)
}

func fieldName(path fieldpath.Path, at int) string {
	if at >= len(path) || path[at].FieldName == nil {
		return ""
	}
	return *path[at].FieldName
}
