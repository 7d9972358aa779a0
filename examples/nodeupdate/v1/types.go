// Package v1 is the older version of the node-update API. It stages and installs
// an update in two steps, and has no record of failures.
//
// +groupName=brupop.bottlerocket.aws
// +kubebuilder:object:generate=true
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	v2 "wrought.dev/wrought/examples/nodeupdate/v2"
)

// GroupVersion names this version.
var GroupVersion = schema.GroupVersion{Group: v2.GroupVersion.Group, Version: "v1"}

// BottlerocketShadow tracks the OS update of one node.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=brs
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.current_state`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.current_version`
// +kubebuilder:printcolumn:name="Target State",type=string,JSONPath=`.spec.state`
// +kubebuilder:printcolumn:name="Target Version",type=string,JSONPath=`.spec.version`
type BottlerocketShadow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
	// +nullable
	Status *Status `json:"status,omitempty"`
}

// Spec is the next step, as the cluster's controller has decided it.
type Spec struct {
	// The step that the node should reach.
	State State `json:"state"`
	// When the controller asked for that step.
	// +nullable
	StateTransitionTimestamp *string `json:"state_transition_timestamp,omitempty"`
	// The release to install, when there is one.
	// +nullable
	Version *v2.Version `json:"version,omitempty"`
}

// Status is what the agent on the node has done so far.
type Status struct {
	// The step that the node has reached.
	CurrentState State `json:"current_state"`
	// The release that the node runs.
	CurrentVersion v2.Version `json:"current_version"`
	// The release that the node would update to.
	TargetVersion v2.Version `json:"target_version"`
}

// State is a step of an update.
// +kubebuilder:validation:Enum=Idle;StagedUpdate;PerformedUpdate;RebootedIntoUpdate;MonitoringUpdate
type State string

// The steps in order.
const (
	Idle               State = "Idle"
	StagedUpdate       State = "StagedUpdate"
	PerformedUpdate    State = "PerformedUpdate"
	RebootedIntoUpdate State = "RebootedIntoUpdate"
	MonitoringUpdate   State = "MonitoringUpdate"
)
