package schemas

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HardwareStatus is all of a machine's state. Every field can be rebuilt from
// other objects, since backups and Cluster API moves drop status.
type HardwareStatus struct {
	// Phase sums up where the machine is in its life.
	Phase Phase `json:"phase,omitempty"`

	// Ready mirrors the Ready condition. A machine that is out of service has neither,
	// unless it has a fault.
	Ready *bool `json:"ready,omitempty"`

	// Conditions are the observations behind the phase: Synced, Claimed,
	// Provisioned, BMCReachable, AttributesMatch, OutOfService and Ready.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=32
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Addresses are where the machine and its BMC can be reached.
	Addresses []MachineAddress `json:"addresses,omitempty"`

	// ObservedGeneration is the generation of the spec that this status is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Claim says who has claimed the machine.
	Claim *Claim `json:"claim,omitempty"`

	// NetbootArmed says whether the next network boot runs the installer.
	NetbootArmed *bool `json:"netbootArmed,omitempty"`

	// PowerState is what the BMC last reported.
	// +kubebuilder:validation:Enum=on;off;unknown
	PowerState string `json:"powerState,omitempty"`
}

// Phase is a stage in a machine's life.
// +kubebuilder:validation:Enum=Pending;Available;Claimed;Provisioning;Provisioned;OutOfService;Deleting
type Phase string

// The phases, in the order of a machine's life.
const (
	PhasePending      Phase = "Pending"
	PhaseAvailable    Phase = "Available"
	PhaseClaimed      Phase = "Claimed"
	PhaseProvisioning Phase = "Provisioning"
	PhaseProvisioned  Phase = "Provisioned"
	PhaseOutOfService Phase = "OutOfService"
	PhaseDeleting     Phase = "Deleting"
)

// The types of the conditions.
const (
	ConditionSynced          = "Synced"
	ConditionClaimed         = "Claimed"
	ConditionProvisioned     = "Provisioned"
	ConditionBMCReachable    = "BMCReachable"
	ConditionAttributesMatch = "AttributesMatch"
	ConditionOutOfService    = "OutOfService"
	ConditionReady           = "Ready"
)

// MachineAddress is one way to reach a machine.
type MachineAddress struct {
	// Type is the kind of address.
	// +kubebuilder:validation:Enum=Hostname;InternalIP;ExternalIP;BMC
	Type string `json:"type"`

	// Address is the name or IP address.
	// +kubebuilder:validation:MaxLength=253
	Address string `json:"address"`
}

// Claim names the object that uses a machine.
type Claim struct {
	// Name is the claimant's name.
	Name string `json:"name"`

	// Namespace is the claimant's namespace.
	Namespace string `json:"namespace,omitempty"`
}
