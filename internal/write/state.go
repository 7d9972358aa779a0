package write

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
	"wrought.dev/wrought/internal/values"
)

// netbootAnnotation is on an object whose allowPXE came from Git, and is no state.
const netbootAnnotation = "wrought.dev/netboot"

var (
	userDataPath   = fieldpath.MakePathOrDie("spec", "userData")
	interfacesPath = fieldpath.MakePathOrDie("spec", "interfaces")
	statePaths     = fieldpath.NewSet(
		fieldpath.MakePathOrDie("spec", "metadata", "state"),
		fieldpath.MakePathOrDie("spec", "metadata", "instance", "state"),
	)
)

// state knows where controllers keep state in one live object. Its rules are
// those of the admission policy in templates/setup.
type state struct {
	tinkerbell, claimed, netbootFromGit bool
}

func stateOf(live *kube.Object) state {
	if live.Ref().Kind != kube.TinkerbellHardware {
		return state{}
	}
	return state{
		tinkerbell:     true,
		claimed:        machine.Machine{Tinkerbell: live}.Claim() != nil,
		netbootFromGit: live.Annotations[netbootAnnotation] != "",
	}
}

// holds reports whether a field is state, whoever wrote it.
func (s state) holds(path fieldpath.Path) bool {
	if fieldName(path, 0) == "metadata" {
		return fieldName(path, 1) == "finalizers" || machine.IsStateKey(fieldName(path, 2))
	}
	return s.tinkerbell && statePaths.Has(path) || s.claimed && path.Equals(userDataPath)
}

// keep changes want so that applying it overwrites no state in have. Most state
// is safe as it is, in fields that Git does not name.
func (s state) keep(want, have tree, ours *fieldpath.Set) {
	spec := values.Get[tree](want, "spec")
	if !s.tinkerbell || spec == nil {
		return
	}
	if userData := values.Get[any](have, "spec", "userData"); s.claimed && userData != nil {
		delete(spec, "userData")
		if ours.Has(userDataPath) {
			spec["userData"] = userData
		}
	}
	if s.netbootFromGit {
		return
	}

	// The list of interfaces is replaced as a whole, and an edit may reorder it.
	before := values.Get[[]any](have, "spec", "interfaces")
	for _, entry := range values.Get[[]any](spec, "interfaces") {
		netboot, mac := field[tree](entry, "netboot"), field[string](entry, "dhcp", "mac")
		at := slices.IndexFunc(before, func(old any) bool {
			return field[any](old, "netboot", "allowPXE") != nil && machine.SameMAC(mac, field[string](old, "dhcp", "mac"))
		})
		if at >= 0 && mac != "" && netboot != nil && netboot["allowPXE"] == nil {
			netboot["allowPXE"] = field[any](before[at], "netboot", "allowPXE")
		}
	}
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
