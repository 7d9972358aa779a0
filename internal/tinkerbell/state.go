// Package tinkerbell reads the objects of Tinkerbell, Rufio and the Cluster API
// provider: their state, whether a machine is in use, and which changes it can
// take. The rules are declared in templates/tinkerbell/rules.
package tinkerbell

import (
	"slices"

	"wrought.dev/wrought/internal/fleet/module"
)

// KeyNames are the labels and annotations that have a meaning on Tinkerbell's Hardware.
type KeyNames struct {
	Claimant, ClaimantNamespace, Provisioned, AgentReport, Discovered string
	OutOfService, Netboot, Carried, Digest, NetworkConfig             string
}

var declared = module.Declared[struct {
	Keys  KeyNames
	State struct {
		Labels, Annotations []string
		Fields              [][]string
	}
	NoClaimant string
	Steering   []string
	InUse      struct{ Claimed, Provisioned []sign }
	Harmless   struct {
		Facts                             map[string]map[string]bool
		Always, BetweenInstalls, FilledIn string
	}
}]("./templates/tinkerbell/rules")

// Keys returns those labels and annotations.
func Keys() *KeyNames { return &declared().Keys }

// IsStateKey reports whether a label or an annotation is a controller's.
func IsStateKey(key string) bool {
	return slices.Contains(declared().State.Labels, key) || slices.Contains(declared().State.Annotations, key)
}

// StateFields are the paths, from a Hardware's root, of the state in its spec.
func StateFields() [][]string { return declared().State.Fields }

// IsSteering reports whether operators set an annotation by hand to steer a controller.
func IsSteering(key string) bool { return slices.Contains(declared().Steering, key) }
