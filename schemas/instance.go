package schemas

// Instance is what the OS and the provisioning use.
// +kubebuilder:validation:XValidation:rule="!self.?netboot.?ipxe.?url.hasValue() || !has(self.netboot.ipxe.script)",message="netboot.ipxe.url and netboot.ipxe.script exclude each other"
type Instance struct {
	InstanceSettings `json:",inline"`

	// OutOfService is the reason why nothing may claim or install the machine.
	OutOfService Text `json:"outOfService,omitempty"`

	// Interfaces configure the ports and bonds, by name.
	// +kubebuilder:validation:MaxProperties=64
	Interfaces map[string]Link `json:"interfaces,omitempty"`

	// Bonds join ports into one link, by name.
	// +kubebuilder:validation:MaxProperties=32
	Bonds map[string]Bond `json:"bonds,omitempty"`
}

// InstanceSettings are the instance data that read the same in values and in
// Hardware.
type InstanceSettings struct {
	// Hostname is the OS's host name. It is unique in a fleet, and the
	// machine's name by default.
	Hostname Hostname `json:"hostname,omitempty"`

	// ID is the name by which the installer asks for its work. It is unique in
	// a fleet, and the boot interface's MAC by default. As a kernel argument, it
	// can have no space or double quote.
	ID Text `json:"id,omitempty"`

	// OS is the operating system to install.
	OS *OS `json:"os,omitempty"`

	// BootInterface names the port that boots from the network. A machine with
	// one port needs none; a machine with more must say.
	BootInterface Name `json:"bootInterface,omitempty"`

	// BootNetwork names the network whose IPv4 address the boot interface is
	// leased: the untagged one by default, since firmware boots untagged.
	BootNetwork Name `json:"bootNetwork,omitempty"`

	// PreferredGateways name networks or links, best first. In each IP family, the
	// first that has a gateway gets the OS's default route. By default the boot
	// interface does, with the network that it is leased.
	// +kubebuilder:validation:MaxItems=16
	PreferredGateways []Name `json:"preferredGateways,omitempty"`

	// InstallDisk names the disk that an install erases. A machine with one
	// disk needs none; a machine with more must say.
	InstallDisk Name `json:"installDisk,omitempty"`

	// SSHKeys are public keys for the OS's default user. The Template of install
	// writes them; Tinkerbell itself does not serve them.
	// +kubebuilder:validation:MaxItems=256
	SSHKeys []SSHKey `json:"sshKeys,omitempty"`

	// UserData is served to cloud-init or Ignition. It is stored as it is, so
	// it must hold no secret. Tinkerbell serves it only to a request from an
	// address that a port is leased, and not from a port's further addresses.
	UserData Script `json:"userData,omitempty"`

	// VendorData is given to cloud-init beside the user data, by the Template of
	// install. Tinkerbell itself does not serve it.
	VendorData Script `json:"vendorData,omitempty"`

	// Tags are served to the OS by the metadata service.
	// +kubebuilder:validation:MaxItems=256
	Tags []Text `json:"tags,omitempty"`

	// Netboot says when and what the machine boots from the network.
	Netboot *Netboot `json:"netboot,omitempty"`

	// Tinkerbell passes fields that have no home here on to Tinkerbell's objects.
	Tinkerbell *Tinkerbell `json:"tinkerbell,omitempty"`
}

// SSHKey is one line of an authorized_keys file.
// +kubebuilder:title="an SSH public key on one line, such as ssh-ed25519 AAAA..."
// +kubebuilder:validation:Pattern=`^([^\n]* )?(ssh|ecdsa|sk)-[^ \n]+ [^\n]+$`
// +kubebuilder:validation:MaxLength=8192
type SSHKey string

// OS is an operating system.
type OS struct {
	// Distro is the distribution, such as ubuntu.
	Distro Text `json:"distro,omitempty"`

	// Version is the release, such as "24.04". Quote it in YAML.
	Version Text `json:"version,omitempty"`

	// ImageTag picks one build of the release.
	ImageTag Text `json:"imageTag,omitempty"`

	// Slug is the name by which workflow templates know the OS.
	Slug Text `json:"slug,omitempty"`
}

// Netboot says when and what a machine boots from the network.
type Netboot struct {
	// Policy is onDemand by default: controllers arm netboot for an install and
	// disarm it after. With always, each boot runs the installer, unless a Workflow
	// has disarmed the machine or the Cluster API provider has installed it. With
	// never, no boot does, and a claim or a Workflow that needs one shows as a fault.
	// +kubebuilder:validation:Enum=onDemand;always;never
	Policy string `json:"policy,omitempty"`

	// IPXE replaces the default iPXE script or binary.
	IPXE *IPXE `json:"ipxe,omitempty"`

	// Installer replaces the default installer.
	Installer *Installer `json:"installer,omitempty"`
}

// IPXE is what the network boot loader runs.
type IPXE struct {
	// URL is where to fetch the script. It excludes script.
	URL URL `json:"url,omitempty"`

	// Script is the script itself. It excludes url.
	Script Script `json:"script,omitempty"`

	// Binary is the file name of the iPXE build to serve.
	Binary Text `json:"binary,omitempty"`
}

// Installer is the in-memory OS that performs an install.
type Installer struct {
	// BaseURL is the directory that holds the kernel and the initrd.
	BaseURL URL `json:"baseURL,omitempty"`

	// Kernel is the kernel's file name.
	Kernel Text `json:"kernel,omitempty"`

	// Initrd is the initrd's file name.
	Initrd Text `json:"initrd,omitempty"`

	// KernelParams are added to the kernel's command line.
	// +kubebuilder:validation:MaxItems=64
	KernelParams []Text `json:"kernelParams,omitempty"`
}
