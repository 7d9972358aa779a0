package schemas

// TinkerbellInterface is a part of one entry of spec.interfaces.
type TinkerbellInterface struct {
	// DHCP is what the port is told besides its address.
	DHCP *TinkerbellDHCP `json:"dhcp,omitempty"`

	// Netboot is what this port boots, where ports differ or instance.netboot
	// has no field for it.
	Netboot *TinkerbellNetboot `json:"netboot,omitempty"`

	// ISOBoot is what the machine boots from virtual media.
	ISOBoot *TinkerbellISOBoot `json:"isoboot,omitempty"`

	// IPs marks this port's entries in metadata.instance.ips.
	IPs *TinkerbellIPFlags `json:"ips,omitempty"`
}

// TinkerbellDHCP are the DHCP options of one port.
type TinkerbellDHCP struct {
	// Arch replaces attributes.arch in the installer's file names.
	Arch Text `json:"arch,omitempty"`

	// UEFI replaces attributes.firmware.
	UEFI *bool `json:"uefi,omitempty"`

	// Hostname replaces instance.hostname. It is unique in a fleet.
	Hostname Hostname `json:"hostname,omitempty"`

	// IfaceName is the port's name in the OS, for workflow templates.
	IfaceName string `json:"iface_name,omitempty"`

	// DomainName replaces the network's domain.
	DomainName string `json:"domain_name,omitempty"`

	// NameServers replace the network's nameservers.
	NameServers []IP `json:"name_servers,omitempty"`

	// TimeServers replace the network's time servers.
	TimeServers []IP `json:"time_servers,omitempty"`

	// LeaseTime replaces the network's lease, in seconds.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=4294967295
	LeaseTime int64 `json:"lease_time,omitempty"`

	// VLANID replaces the network's VLAN.
	VLANID VLANList `json:"vlan_id,omitempty"`

	// Routes replace the network's routes. A client that is sent routes ignores
	// the gateway, so list the default route too.
	Routes []TinkerbellRoute `json:"classless_static_routes,omitempty"`

	// TFTPServerName is another boot server. It needs boot_file_name, and is
	// sent whether or not netboot is armed.
	TFTPServerName string `json:"tftp_server_name,omitempty"`

	// BootFileName is the file to boot from tftp_server_name.
	BootFileName string `json:"boot_file_name,omitempty"`
}

// VLANList is one or more VLAN ids, as text. Tinkerbell's CRD takes no id
// above 999 after the first.
// +kubebuilder:title="a VLAN from 1 to 4094, or several with commas, of which only the first may be above 999"
// +kubebuilder:validation:Pattern=`^([1-9][0-9]{0,2}|[1-3][0-9]{3}|40[0-8][0-9]|409[0-4])(,[1-9][0-9]{0,2})*$`
// +kubebuilder:validation:MaxLength=253
type VLANList string

// TinkerbellRoute is an IPv4 route that DHCP hands out.
type TinkerbellRoute struct {
	// Destination is the network to reach.
	// +kubebuilder:validation:Pattern=`^((25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})\.){3}(25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})/(3[0-2]|[12]?[0-9])$`
	Destination string `json:"destination_descriptor"`

	// Router is the next hop.
	// +kubebuilder:validation:Pattern=`^((25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})\.){3}(25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})$`
	Router string `json:"router"`
}

// TinkerbellNetboot is what one port boots from the network.
type TinkerbellNetboot struct {
	// AllowWorkflow was needed by older releases before they ran a workflow.
	AllowWorkflow *bool `json:"allowWorkflow,omitempty"`

	// IPXE is laid over instance.netboot.ipxe.
	IPXE *TinkerbellIPXE `json:"ipxe,omitempty"`

	// OSIE is laid over instance.netboot.installer.
	OSIE *Installer `json:"osie,omitempty"`

	// PXELinux is for machines that boot with PXELINUX or U-Boot.
	PXELinux *TinkerbellPXELinux `json:"pxelinux,omitempty"`

	// RPI is for a Raspberry Pi's own network boot.
	RPI *TinkerbellRPI `json:"rpi,omitempty"`
}

// TinkerbellIPXE is what the network boot loader runs on one port.
type TinkerbellIPXE struct {
	// URL is where to fetch the script. It excludes contents.
	URL URL `json:"url,omitempty"`

	// Contents are the script itself. They exclude url.
	Contents Script `json:"contents,omitempty"`

	// Binary is the file name of the iPXE build to serve.
	Binary Text `json:"binary,omitempty"`
}

// TinkerbellPXELinux is a PXELINUX boot.
type TinkerbellPXELinux struct {
	// Config is the text of the machine's file under pxelinux.cfg.
	Config Script `json:"config,omitempty"`
}

// TinkerbellRPI is a Raspberry Pi's network boot.
type TinkerbellRPI struct {
	// SerialNum is the serial number under which the board asks for its files.
	// A machine that has rpi needs one.
	SerialNum Text `json:"serialNum,omitempty"`

	// FirmwarePath is the directory that the firmware is served from.
	FirmwarePath string `json:"firmwarePath,omitempty"`

	// ConfigTxt is the text of config.txt.
	ConfigTxt Script `json:"configTxt,omitempty"`
}

// TinkerbellISOBoot is a boot from virtual media.
type TinkerbellISOBoot struct {
	// SourceISO is the image that Tinkerbell patches and serves.
	SourceISO URL `json:"sourceISO,omitempty"`
}

// TinkerbellIPFlags tell the metadata service what an address is for.
type TinkerbellIPFlags struct {
	// Public serves an IPv4 address as public-ipv4, not as local-ipv4.
	Public *bool `json:"public,omitempty"`

	// Management marks the address that operators use.
	Management *bool `json:"management,omitempty"`
}
