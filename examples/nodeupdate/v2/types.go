// Package v2 is the stored version of the node-update API.
//
// +groupName=brupop.bottlerocket.aws
// +kubebuilder:object:generate=true
package v2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this version.
var GroupVersion = schema.GroupVersion{Group: "brupop.bottlerocket.aws", Version: "v2"}

// BottlerocketShadow tracks the OS update of one node.
//
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:resource:shortName=brs
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="cert-manager.io/inject-ca-from=brupop-bottlerocket-aws/root-certificate"
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.current_state`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.current_version`
// +kubebuilder:printcolumn:name="Target State",type=string,JSONPath=`.spec.state`
// +kubebuilder:printcolumn:name="Target Version",type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name="Crash Count",type=string,JSONPath=`.status.crash_count`
// +cuegen:conversion:webhook:service=brupop-apiserver,namespace=brupop-bottlerocket-aws,path=/crdconvert,port=443,reviewVersions={v2,v1}
// +cuegen:layout:versionOrder={v2,v1},omitImplied=true
type BottlerocketShadow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
	// +nullable
	Status *Status `json:"status,omitempty"`
}

// Hub makes this the version that the other converts to and from.
func (*BottlerocketShadow) Hub() {}

// Spec is the next step, as the cluster's controller has decided it.
type Spec struct {
	// The step that the node should reach.
	State State `json:"state"`
	// When the controller asked for that step.
	// +nullable
	StateTransitionTimestamp *string `json:"state_transition_timestamp,omitempty"`
	// The release to install, when there is one.
	// +nullable
	Version *Version `json:"version,omitempty"`
}

// Status is what the agent on the node has done so far.
type Status struct {
	// The step that the node has reached.
	CurrentState State `json:"current_state"`
	// The release that the node runs.
	CurrentVersion Version `json:"current_version"`
	// The release that the node would update to.
	TargetVersion Version `json:"target_version"`
	// How many attempts have failed.
	// +kubebuilder:validation:Format=uint32
	// +kubebuilder:validation:Minimum=0
	CrashCount uint32 `json:"crash_count"`
	// When the last attempt failed.
	// +nullable
	StateTransitionFailureTimestamp *string `json:"state_transition_failure_timestamp,omitempty"`
}

// State is a step of an update.
// +kubebuilder:validation:Enum=Idle;StagedAndPerformedUpdate;RebootedIntoUpdate;MonitoringUpdate;ErrorReset
type State string

// The steps in order, and the one that follows a failure.
const (
	Idle                     State = "Idle"
	StagedAndPerformedUpdate State = "StagedAndPerformedUpdate"
	RebootedIntoUpdate       State = "RebootedIntoUpdate"
	MonitoringUpdate         State = "MonitoringUpdate"
	ErrorReset               State = "ErrorReset"
)

// Version is a semantic version such as 1.20.3, by the pattern from semver.org.
// +kubebuilder:validation:Pattern=`^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$`
type Version string
