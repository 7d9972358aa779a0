package schemas

// Tinkerbell is the pass-through: the fields of Tinkerbell's objects that have
// no home here, under Tinkerbell's own names. They win over what is rendered.
// State, MACs, interface addresses and the list of disks cannot be written here.
type Tinkerbell struct {
	// ConsoleLogins lets the SSH keys log in to the serial console too.
	ConsoleLogins *bool `json:"consoleLogins,omitempty"`

	// AskByMAC leaves agentID out, so that the installer asks for its work under
	// the MAC of whichever port booted, and not under instance.id.
	AskByMAC *bool `json:"askByMAC,omitempty"`

	// Hardware is laid over the spec of Tinkerbell's Hardware.
	Hardware *TinkerbellHardware `json:"hardware,omitempty"`

	// Interfaces are laid over the entries of spec.interfaces, by the name of
	// their port.
	// +kubebuilder:validation:MaxProperties=64
	Interfaces map[string]TinkerbellInterface `json:"interfaces,omitempty"`

	// Machine is laid over the Rufio Machine of the BMC.
	Machine *RufioMachine `json:"machine,omitempty"`
}

// TinkerbellHardware is a part of the spec of Tinkerbell's Hardware.
type TinkerbellHardware struct {
	// AgentID must be instance.id, which it is by default. The installer asks for
	// its work under this name, and the Cluster API provider addresses it to that.
	AgentID Text `json:"agentID,omitempty"`

	// Auto steers what Tinkerbell does unasked.
	Auto *TinkerbellAuto `json:"auto,omitempty"`

	// BMCRef names the BMC's object, where that is not bmc-<machine>. Without
	// attributes.bmc, it points to an object that someone else keeps.
	BMCRef *TinkerbellBMCRef `json:"bmcRef,omitempty"`

	// Metadata is read by the metadata service and by workflow templates.
	Metadata *TinkerbellMetadata `json:"metadata,omitempty"`

	// References are other objects that workflow templates may read, by the
	// name that the templates use.
	References map[string]TinkerbellReference `json:"references,omitempty"`

	// Resources are amounts that a scheduler may match, by name.
	Resources map[string]Amount `json:"resources,omitempty"`

	// TinkVersion is a counter from before Tinkerbell ran on Kubernetes.
	TinkVersion int64 `json:"tinkVersion,omitempty"`
}

// Amount is a Kubernetes quantity, as text.
// +kubebuilder:title="a quantity in quotes, such as \"8\" or \"64Gi\""
// +kubebuilder:validation:Pattern=`^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$`
// +kubebuilder:validation:MaxLength=64
type Amount string

// TinkerbellAuto steers what Tinkerbell does unasked.
type TinkerbellAuto struct {
	// EnrollmentEnabled lets Tinkerbell start a workflow by its own rules.
	EnrollmentEnabled *bool `json:"enrollmentEnabled,omitempty"`
}

// TinkerbellBMCRef points to a BMC's object in the machine's namespace.
type TinkerbellBMCRef struct {
	// APIGroup is bmc.tinkerbell.org by default.
	APIGroup string `json:"apiGroup,omitempty"`

	// Kind is Machine by default.
	Kind Text `json:"kind,omitempty"`

	// Name is bmc-<machine> by default. It is unique in a fleet.
	Name ObjectName `json:"name,omitempty"`
}

// TinkerbellReference points to any object in the cluster.
type TinkerbellReference struct {
	// Group is the object's API group.
	Group string `json:"group,omitempty"`

	// Version is the object's API version.
	Version string `json:"version,omitempty"`

	// Resource is the plural of the object's kind, in lower case.
	Resource string `json:"resource,omitempty"`

	// Namespace is the object's namespace.
	Namespace string `json:"namespace,omitempty"`

	// Name is the object's name.
	Name string `json:"name,omitempty"`
}
