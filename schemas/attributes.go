package schemas

// Attributes are the physical facts of a machine.
type Attributes struct {
	Facts `json:",inline"`

	// GPUs are the accelerators, by name.
	// +kubebuilder:validation:MaxProperties=64
	GPUs map[string]GPU `json:"gpus,omitempty"`

	// Interfaces are the network ports, by name.
	// +kubebuilder:validation:MaxProperties=64
	Interfaces map[string]Interface `json:"interfaces,omitempty"`

	// Disks are the block devices, by name.
	// +kubebuilder:validation:MaxProperties=256
	Disks map[string]Disk `json:"disks,omitempty"`

	// BMC is the baseboard management controller.
	BMC *BMC `json:"bmc,omitempty"`
}

// Facts are the attributes that read the same in values and in Hardware.
type Facts struct {
	// Arch is the CPU architecture, as the kernel names it.
	// +kubebuilder:validation:Enum=x86_64;aarch64
	Arch string `json:"arch,omitempty"`

	// Firmware is how the machine boots. Without it, Rufio asks the BMC for a
	// legacy boot, which fails on a machine that has only UEFI.
	// +kubebuilder:validation:Enum=uefi;bios
	Firmware string `json:"firmware,omitempty"`

	// Vendor is the manufacturer.
	Vendor Text `json:"vendor,omitempty"`

	// Model is the manufacturer's name for the product.
	Model Text `json:"model,omitempty"`

	// Serial is the system's serial number. It is unique in a fleet.
	Serial Text `json:"serial,omitempty"`

	// AssetTag is the owner's inventory number.
	AssetTag Text `json:"assetTag,omitempty"`

	// CPU describes the processors.
	CPU *CPU `json:"cpu,omitempty"`

	// Memory is the installed RAM.
	Memory Size `json:"memory,omitempty"`

	// Height is the number of rack units that the machine fills: 1 by default.
	// Machines that overlap in a rack each need their own slot.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	Height int32 `json:"height,omitempty"`

	// Location is where the machine stands.
	Location *Location `json:"location,omitempty"`
}

// CPU describes a machine's processors.
type CPU struct {
	// Model is the processor's name.
	Model Text `json:"model,omitempty"`

	// Sockets is the number of processors.
	Sockets Count `json:"sockets,omitempty"`

	// Cores is the number of cores in all sockets together.
	Cores Count `json:"cores,omitempty"`

	// Threads is the number of hardware threads in all sockets together.
	Threads Count `json:"threads,omitempty"`
}

// GPU is one accelerator, or several of a kind.
type GPU struct {
	// Vendor is the manufacturer.
	Vendor Text `json:"vendor,omitempty"`

	// Model is the manufacturer's name for the product.
	Model Text `json:"model,omitempty"`

	// Memory is the RAM of each one.
	Memory Size `json:"memory,omitempty"`

	// Count is how many there are.
	Count Count `json:"count,omitempty"`
}

// Location is a machine's place. With a unit, it is unique in a fleet.
type Location struct {
	// Site is the data centre or room. It becomes the label wrought.dev/site.
	Site Name `json:"site,omitempty"`

	// Rack is the rack in the site. It becomes the label wrought.dev/rack.
	Rack Name `json:"rack,omitempty"`

	// Unit is the lowest rack unit that the machine fills.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	Unit int32 `json:"unit,omitempty"`

	// Slot tells apart the blades or sleds of one chassis.
	Slot Name `json:"slot,omitempty"`
}

// Interface is a network port.
type Interface struct {
	// MAC is the port's hardware address.
	MAC MAC `json:"mac"`

	InterfaceFacts `json:",inline"`
}

// InterfaceFacts are what the ports of like machines have in common.
type InterfaceFacts struct {
	// Speed is the port's link speed.
	Speed LinkSpeed `json:"speed,omitempty"`
}

// Disk is a block device.
type Disk struct {
	// Device is the disk's path under Linux. The install disk needs one.
	Device DevicePath `json:"device,omitempty"`

	// Size is the disk's capacity.
	Size Size `json:"size,omitempty"`

	// Type is the kind of disk.
	// +kubebuilder:validation:Enum=hdd;ssd;nvme
	Type string `json:"type,omitempty"`

	// Serial is the disk's serial number.
	Serial Text `json:"serial,omitempty"`

	// WWN is the disk's World Wide Name. It is rendered in lower case, after 0x or
	// eui. That of an install disk is on no other disk in a fleet.
	WWN WWN `json:"wwn,omitempty"`
}

// BMC is a baseboard management controller.
type BMC struct {
	// Address is where the BMC listens. With http:// or https://, Rufio speaks
	// only Redfish to it.
	Address Host `json:"address"`

	// MAC is the hardware address of the BMC's port.
	MAC MAC `json:"mac,omitempty"`

	BMCSettings `json:",inline"`
}

// BMCSettings say how to talk to a BMC.
type BMCSettings struct {
	// SecretName names a Secret in the machine's namespace, with the keys
	// username and password.
	SecretName ObjectName `json:"secretName,omitempty"`

	// InsecureTLS is stored and has no effect: Rufio never checks a BMC's
	// certificate, also where this is false.
	InsecureTLS *bool `json:"insecureTLS,omitempty"`

	// Port replaces 443 for Redfish, or 80 after http://, and 623 for IPMI. The
	// drivers dell, supermicro, openbmc and asrockrack always use 443, so BMCs
	// may share an address only if each has a port other than 443, 623 and 16992.
	Port Port `json:"port,omitempty"`

	// Providers are the drivers to try first, in order. Rufio falls back to all
	// the others.
	// +kubebuilder:validation:MaxItems=7
	// +kubebuilder:validation:items:Enum=gofish;ipmitool;dell;supermicro;openbmc;asrockrack;intelamt
	Providers []string `json:"providers,omitempty"`

	// SystemName picks one system of a Redfish service that has several. Only the
	// driver gofish can, so it comes first, and the address is rendered with
	// https://, which turns IPMI off.
	SystemName Text `json:"systemName,omitempty"`

	// CipherSuite is the IPMI cipher suite.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=19
	CipherSuite int32 `json:"cipherSuite,omitempty"`
}
