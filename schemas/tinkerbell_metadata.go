package schemas

// TinkerbellMetadata is a part of spec.metadata.
type TinkerbellMetadata struct {
	// BondingMode is the number of a Linux bonding mode.
	BondingMode int64 `json:"bonding_mode,omitempty"`

	// Custom holds facts about a prepared machine.
	Custom *TinkerbellCustom `json:"custom,omitempty"`

	// Facility is where the machine stands and what it is sold as.
	Facility *TinkerbellFacility `json:"facility,omitempty"`

	// Instance is what the OS is told about itself.
	Instance *TinkerbellInstance `json:"instance,omitempty"`

	// Manufacturer is who made the machine.
	Manufacturer *TinkerbellManufacturer `json:"manufacturer,omitempty"`
}

// TinkerbellCustom holds facts about a prepared machine.
type TinkerbellCustom struct {
	// Preinstalled is the OS that is already on the disk.
	Preinstalled *TinkerbellOS `json:"preinstalled_operating_system_version,omitempty"`

	// PrivateSubnets are the networks that count as private.
	PrivateSubnets []string `json:"private_subnets,omitempty"`
}

// TinkerbellFacility is where a machine stands and what it is sold as.
type TinkerbellFacility struct {
	// Code replaces attributes.location.site. It reaches the installer's
	// kernel command line.
	Code string `json:"facility_code,omitempty"`

	// PlanSlug is the machine's class.
	PlanSlug string `json:"plan_slug,omitempty"`

	// PlanVersionSlug is the revision of the class.
	PlanVersionSlug string `json:"plan_version_slug,omitempty"`
}

// TinkerbellManufacturer is who made a machine.
type TinkerbellManufacturer struct {
	// ID is the manufacturer's key in another system.
	ID string `json:"id,omitempty"`

	// Slug replaces attributes.vendor.
	Slug string `json:"slug,omitempty"`
}

// TinkerbellOS is an operating system, in Tinkerbell's words.
type TinkerbellOS struct {
	// Distro is the distribution.
	Distro string `json:"distro,omitempty"`

	// Version is the release.
	Version string `json:"version,omitempty"`

	// ImageTag picks one build of the release.
	ImageTag string `json:"image_tag,omitempty"`

	// Slug is a short name for the OS.
	Slug string `json:"slug,omitempty"`

	// OSSlug is a second short name, which some templates read.
	OSSlug string `json:"os_slug,omitempty"`
}

// TinkerbellInstance is a part of spec.metadata.instance.
type TinkerbellInstance struct {
	// AllowPXE is for templates only. It does not arm netboot.
	AllowPXE *bool `json:"allow_pxe,omitempty"`

	// AlwaysPXE is for templates only. It does not arm netboot.
	AlwaysPXE *bool `json:"always_pxe,omitempty"`

	// CryptedRootPassword is a hash as in /etc/shadow, never the password.
	CryptedRootPassword string `json:"crypted_root_password,omitempty"`

	// IPs replace the list that is made from the machine's addresses. Each
	// address is unique in a fleet.
	IPs []TinkerbellIP `json:"ips,omitempty"`

	// IPXEScriptURL is for templates only; netboot.ipxe.url is what boots.
	IPXEScriptURL string `json:"ipxe_script_url,omitempty"`

	// NetworkReady tells templates that the switch ports are set up.
	NetworkReady *bool `json:"network_ready,omitempty"`

	// OperatingSystem is laid over instance.os.
	OperatingSystem *TinkerbellOS `json:"operating_system,omitempty"`

	// Rescue tells templates to start a rescue system.
	Rescue *bool `json:"rescue,omitempty"`

	// SSHKeys may log in to the serial console. The OS is not given them.
	SSHKeys []string `json:"ssh_keys,omitempty"`

	// Storage is the layout for actions that partition and format disks.
	Storage *TinkerbellStorage `json:"storage,omitempty"`

	// Userdata is for templates only; instance.userData is what is served.
	Userdata Script `json:"userdata,omitempty"`
}

// TinkerbellIP is an address that the metadata service reports.
type TinkerbellIP struct {
	// Address is the IP address.
	Address IP `json:"address"`

	// Netmask is the network's mask.
	Netmask string `json:"netmask,omitempty"`

	// Gateway is the default router.
	Gateway string `json:"gateway,omitempty"`

	// Family is worked out from the address by default.
	// +kubebuilder:validation:Enum=4;6
	Family int64 `json:"family,omitempty"`

	TinkerbellIPFlags `json:",inline"`
}

// TinkerbellStorage is a layout of disks.
type TinkerbellStorage struct {
	// Disks are the disks to partition. The install disk must be one of them.
	Disks []TinkerbellStorageDisk `json:"disks,omitempty"`

	// RAID are the software arrays to build.
	RAID []TinkerbellRAID `json:"raid,omitempty"`

	// Filesystems are the file systems to make.
	Filesystems []TinkerbellFilesystem `json:"filesystems,omitempty"`
}

// TinkerbellStorageDisk is a disk to partition.
type TinkerbellStorageDisk struct {
	// Device is the disk's path.
	Device DevicePath `json:"device,omitempty"`

	// WipeTable erases the partition table first.
	WipeTable *bool `json:"wipe_table,omitempty"`

	// Partitions are the partitions to make.
	Partitions []TinkerbellPartition `json:"partitions,omitempty"`
}

// TinkerbellPartition is a partition to make.
type TinkerbellPartition struct {
	// Label is the partition's name.
	Label string `json:"label,omitempty"`

	// Number is its place in the table.
	Number int64 `json:"number,omitempty"`

	// Start is where it begins.
	Start int64 `json:"start,omitempty"`

	// Size is its length, in the unit of the action that reads it.
	Size int64 `json:"size,omitempty"`

	// TypeGUID is its GPT type.
	TypeGUID string `json:"type_guid,omitempty"`
}

// TinkerbellRAID is a software array to build.
type TinkerbellRAID struct {
	// Name is the array's name.
	Name string `json:"name,omitempty"`

	// Level is the RAID level.
	Level string `json:"level,omitempty"`

	// Devices are its members.
	Devices []string `json:"devices,omitempty"`

	// Spare is how many members stand by.
	Spare int64 `json:"spare,omitempty"`
}

// TinkerbellFilesystem is a file system to make.
type TinkerbellFilesystem struct {
	// Mount says where it lies and where it is mounted.
	Mount *TinkerbellMount `json:"mount,omitempty"`
}

// TinkerbellMount is a file system and its mount point.
type TinkerbellMount struct {
	// Device is the partition or array that holds it.
	Device string `json:"device,omitempty"`

	// Format is its type, such as ext4.
	Format string `json:"format,omitempty"`

	// Point is the directory to mount it on.
	Point string `json:"point,omitempty"`

	// Create says how to format it.
	Create *TinkerbellFormat `json:"create,omitempty"`

	// Files are written to it.
	Files []TinkerbellFile `json:"files,omitempty"`
}

// TinkerbellFormat says how to format a file system.
type TinkerbellFormat struct {
	// Force overwrites a file system that is there.
	Force *bool `json:"force,omitempty"`

	// Options are given to mkfs.
	Options []string `json:"options,omitempty"`
}

// TinkerbellFile is a file to write.
type TinkerbellFile struct {
	// Path is where to write it.
	Path string `json:"path,omitempty"`

	// Contents are its text.
	Contents Script `json:"contents,omitempty"`

	// Mode is its permission bits, in decimal.
	Mode int64 `json:"mode,omitempty"`

	// UID is its owner.
	UID int64 `json:"uid,omitempty"`

	// GID is its group.
	GID int64 `json:"gid,omitempty"`
}
