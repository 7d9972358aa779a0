package schemas

// Values describe a fleet.
type Values struct {
	// PartOf is the label app.kubernetes.io/part-of: the instance's name by
	// default.
	PartOf Name `json:"partOf,omitempty"`

	// Output is the API that machines are rendered in: wrought by default.
	// +kubebuilder:validation:Enum=wrought;tinkerbell
	Output string `json:"output,omitempty"`

	// InstallCRD set to false leaves the Hardware CRD to someone else.
	InstallCRD *bool `json:"installCRD,omitempty"`

	// AdmissionPolicy set to false renders the output tinkerbell without the
	// policies that keep Tinkerbell's state and guard machines in use against
	// `timoni apply`, Flux, Argo CD and kubectl.
	AdmissionPolicy *bool `json:"admissionPolicy,omitempty"`

	// Controller installs the controller that feeds Tinkerbell from Hardware.
	Controller *Controller `json:"controller,omitempty"`

	// Install renders a Tinkerbell Template that writes an image to each machine's
	// install disk.
	Install *Install `json:"install,omitempty"`

	// WaitForSync makes `timoni apply` wait until the controller has synced
	// each machine.
	WaitForSync bool `json:"waitForSync,omitempty"`

	// Bundle names the bundle that this instance is a part of, and becomes the
	// label wrought.dev/bundle. `wrought bundle` sets it.
	Bundle Name `json:"bundle,omitempty"`

	// Models are attributes that many machines share, by name.
	Models map[Name]AttributeValues `json:"models,omitempty"`

	// Pools are labels and instance data that many machines share, by name.
	Pools map[Name]Pool `json:"pools,omitempty"`

	// Networks are the subnets that addresses lie in, by name.
	Networks map[Name]Network `json:"networks,omitempty"`

	// Machines are the fleet, by the name of their Hardware object.
	Machines map[ObjectName]Machine `json:"machines,omitempty"`
}

// Machine is one machine. Its own values win over its model's and its pool's:
// maps merge at every depth, and a list replaces a list.
type Machine struct {
	// Model names the attributes to start from.
	Model Name `json:"model,omitempty"`

	// Without names the parts of its model that the machine lacks.
	Without *Parts `json:"without,omitempty"`

	// Pool names the labels and instance data to start from.
	Pool Name `json:"pool,omitempty"`

	// Approve lets one guarded change through while the machine is in use. It is
	// any text that the machine has not had before, such as a ticket's number.
	Approve Text `json:"approve,omitempty"`

	// OutOfService is the reason why nothing may claim or install the machine. It
	// keeps its addresses. A machine in use goes out when it is released.
	OutOfService Text `json:"outOfService,omitempty"`

	Metadata `json:",inline"`

	// Attributes are the machine's own physical facts.
	Attributes *AttributeValues `json:"attributes,omitempty"`

	// Instance is the machine's own OS and provisioning data.
	Instance *InstanceValues `json:"instance,omitempty"`
}

// Parts name some of a model's disks and ports.
type Parts struct {
	// Disks name disks.
	// +kubebuilder:validation:MaxItems=128
	Disks []Name `json:"disks,omitempty"`

	// Interfaces name ports. What the machine's pool sets on them goes too.
	// +kubebuilder:validation:MaxItems=32
	Interfaces []Name `json:"interfaces,omitempty"`
}

// Pool is what machines with one purpose share.
type Pool struct {
	// Approve lets one guarded change through on each machine that is already in
	// the pool. It is any text that those machines have not had before.
	Approve Text `json:"approve,omitempty"`

	Metadata `json:",inline"`

	// Instance is the OS and provisioning data of the pool's machines.
	Instance *InstanceValues `json:"instance,omitempty"`
}

// Metadata is what a machine or a pool adds to an object's metadata.
type Metadata struct {
	// Labels are added to the machine's objects.
	Labels map[MetadataKey]LabelValue `json:"labels,omitempty"`

	// Annotations are added to the machine's objects.
	Annotations map[MetadataKey]Script `json:"annotations,omitempty"`
}

// Network is a subnet.
type Network struct {
	// CIDR is the subnet's address and prefix length.
	CIDR CIDR `json:"cidr"`

	// Assign bounds the addresses that `wrought add` hands out. It refuses no
	// address that a machine has.
	Assign *Assignment `json:"assign,omitempty"`

	NetworkSettings `json:",inline"`
}

// AttributeValues are some or all of a machine's attributes.
type AttributeValues struct {
	Facts `json:",inline"`

	// GPUs are the accelerators, by name.
	// +kubebuilder:validation:MaxProperties=32
	GPUs map[Name]GPU `json:"gpus,omitempty"`

	// Interfaces are the network ports, by name.
	// +kubebuilder:validation:MaxProperties=32
	Interfaces map[Name]InterfaceValues `json:"interfaces,omitempty"`

	// Disks are the block devices, by name.
	// +kubebuilder:validation:MaxProperties=128
	Disks map[Name]Disk `json:"disks,omitempty"`

	// BMC is the baseboard management controller.
	BMC *BMCValues `json:"bmc,omitempty"`
}

// InterfaceValues are some or all of a port's attributes.
type InterfaceValues struct {
	// MAC is the port's hardware address. Each port of a machine needs one, and
	// it is unique in a fleet.
	MAC TypedMAC `json:"mac,omitempty"`

	InterfaceFacts `json:",inline"`
}

// BMCValues are some or all of a BMC's attributes.
type BMCValues struct {
	// Address is where the BMC listens. A machine's BMC needs one. With http:// or
	// https://, Rufio speaks only Redfish to it.
	Address Host `json:"address,omitempty"`

	// MAC is the hardware address of the BMC's port. It is unique in a fleet, but
	// a BMC may share it with its own machine, or with BMCs that share its address.
	MAC TypedMAC `json:"mac,omitempty"`

	BMCSettings `json:",inline"`
}

// InstanceValues are some or all of a machine's instance data.
type InstanceValues struct {
	InstanceSettings `json:",inline"`

	// UserDataTemplate is userData as a Go template over .name, .hostname, .ipv4,
	// .ipv6, .addresses and .labels. A machine's own of either replaces its pool's.
	UserDataTemplate Script `json:"userDataTemplate,omitempty"`

	// Interfaces configure the ports and bonds, by name.
	// +kubebuilder:validation:MaxProperties=32
	Interfaces map[Name]LinkValues `json:"interfaces,omitempty"`

	// Bonds join ports into one link, by name.
	// +kubebuilder:validation:MaxProperties=16
	Bonds map[Name]BondValues `json:"bonds,omitempty"`
}

// LinkValues are some or all of the configuration of a port or a bond.
type LinkValues struct {
	// Addresses are the link's addresses, by the name of their network. Each is
	// unique in a fleet.
	// +kubebuilder:validation:MaxProperties=16
	Addresses map[Name]IP `json:"addresses,omitempty"`

	LinkSettings `json:",inline"`
}

// BondValues are some or all of a bond's configuration.
type BondValues struct {
	// Members name the ports. A machine's bond needs them.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	Members []Name `json:"members,omitempty"`

	BondSettings `json:",inline"`
}
