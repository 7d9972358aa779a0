// Package delivery recognises the work of the tools that bring Git to a cluster:
// their tracking marks, their field managers and the approvals that they carry.
// The facts are declared in templates/delivery.
package delivery

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/fleet/module"
)

// Tool is Flux, Argo CD or Helm.
type Tool struct {
	Name string
	// Labels and Annotations are its tracking marks.
	Labels, Annotations []string
	// Manager is its field manager, if it applies Wrought's output.
	Manager string
	// LetGo is a way to make it give up an object without deleting it.
	LetGo string
}

var declared = module.Declared[struct {
	Protection map[string]string
	Tools      []Tool
	Managers   []string
	Approval   ApprovalKeys
}]("./templates/delivery")

// Protection returns the annotations that keep every tool from deleting a machine.
func Protection() map[string]string { return declared().Protection }

// Tracker returns the tool that counts a live object as its own, or nil. A mark
// that the desired object has too is the user's.
func Tracker(live, desired *metav1.ObjectMeta) *Tool {
	marked := func(keys []string, live, desired map[string]string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return live[key] != "" && live[key] != desired[key] })
	}
	for i, tool := range declared().Tools {
		if marked(tool.Labels, live.Labels, desired.Labels) || marked(tool.Annotations, live.Annotations, desired.Annotations) {
			return &declared().Tools[i]
		}
	}
	return nil
}

// IsTrackingMark reports whether a tool finds its objects by this label or annotation.
func IsTrackingMark(key string) bool {
	return slices.ContainsFunc(declared().Tools, func(tool Tool) bool {
		return slices.Contains(tool.Labels, key) || slices.Contains(tool.Annotations, key)
	})
}

// IsGitOps reports whether a field manager is Flux's or Argo CD's.
func IsGitOps(manager string) bool {
	return manager != "" && slices.ContainsFunc(declared().Tools, func(tool Tool) bool { return tool.Manager == manager })
}

// IsByHand reports whether a field manager is kubectl's or Helm's. Timoni erases
// their fields unless Git has them.
func IsByHand(manager string) bool {
	return strings.HasPrefix(manager, "kubectl") || manager == "helm"
}

// IsAuthor reports whether a field manager writes what people wrote, as opposed to
// state of its own.
func IsAuthor(manager string) bool {
	return IsByHand(manager) || slices.Contains(declared().Managers, manager) || strings.HasPrefix(manager, "wrought") || manager == "helm-controller"
}
