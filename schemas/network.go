package schemas

// Link is the configuration of a port or a bond.
type Link struct {
	// Addresses are the link's addresses, by the name of their network.
	// +kubebuilder:validation:MaxProperties=32
	Addresses map[string]Address `json:"addresses,omitempty"`

	LinkSettings `json:",inline"`
}

// LinkSettings are what a link has besides its addresses.
type LinkSettings struct {
	// MTU is the largest packet, in bytes: by default, the largest of the link's networks.
	// +kubebuilder:validation:Minimum=576
	// +kubebuilder:validation:Maximum=65535
	MTU int32 `json:"mtu,omitempty"`

	// DHCP set to false keeps the provisioner from leasing an address to this
	// port, or to any member of this bond. A port with no IPv4 address gets none
	// anyway. Tinkerbell's proxy modes lease nothing, and ignore this.
	DHCP *bool `json:"dhcp,omitempty"`

	// DHCPClient has the installed OS ask DHCP for these families, untagged and
	// beside the link's addresses: none by default.
	// +kubebuilder:validation:Enum=ipv4;ipv6;both;none
	DHCPClient string `json:"dhcpClient,omitempty"`
}

// Address is one address of a link, with the settings of its network.
type Address struct {
	// Address is the IP address, in its canonical form.
	Address IP `json:"address"`

	// Prefix is the length of the network's prefix, in bits.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=128
	Prefix int32 `json:"prefix"`

	NetworkSettings `json:",inline"`
}

// NetworkSettings are what every address in a network shares.
type NetworkSettings struct {
	// Gateway is the default router. It lies in the network, unless onLink is
	// set or it is a link-local IPv6 address.
	Gateway IP `json:"gateway,omitempty"`

	// OnLink says that the routers are reached directly although they lie
	// outside the network.
	OnLink bool `json:"onLink,omitempty"`

	// Nameservers are the DNS servers, by address, since DHCP carries no names.
	// An IPv4 network takes only IPv4 servers.
	// +kubebuilder:validation:MaxItems=16
	Nameservers []IP `json:"nameservers,omitempty"`

	// Domain is the DNS domain.
	Domain Hostname `json:"domain,omitempty"`

	// NTP are the time servers, by address, since DHCP carries no names.
	// An IPv4 network takes only IPv4 servers.
	// +kubebuilder:validation:MaxItems=16
	NTP []IP `json:"ntp,omitempty"`

	// Routes are static routes.
	// +kubebuilder:validation:MaxItems=64
	Routes []Route `json:"routes,omitempty"`

	// VLAN is the network's tag. Leave it out for an untagged network. Firmware
	// boots untagged: the tag of a leased network reaches only the installer's kernel.
	VLAN VLAN `json:"vlan,omitempty"`

	// MTU is the largest packet in the network, in bytes.
	// +kubebuilder:validation:Minimum=576
	// +kubebuilder:validation:Maximum=65535
	MTU int32 `json:"mtu,omitempty"`

	// LeaseSeconds is how long a DHCP lease lasts: a day by default.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=4294967295
	LeaseSeconds int64 `json:"leaseSeconds,omitempty"`
}

// Route is a static route.
type Route struct {
	// To is the destination network.
	To CIDR `json:"to"`

	// Via is the router.
	Via IP `json:"via"`
}

// Bond joins ports into one link.
type Bond struct {
	// Members name the ports.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	Members []Name `json:"members"`

	BondSettings `json:",inline"`
}

// BondSettings are what a bond has besides its members.
type BondSettings struct {
	// Mode is the Linux bonding mode: active-backup by default, which needs
	// nothing of the switch.
	// +kubebuilder:validation:Enum=balance-rr;active-backup;balance-xor;broadcast;"802.3ad";balance-tlb;balance-alb
	Mode string `json:"mode,omitempty"`

	// MonitorMilliseconds is how often the members' carrier is checked: 100 by
	// default. With 0, the bond never notices that a member has failed.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=60000
	MonitorMilliseconds *int32 `json:"monitorMilliseconds,omitempty"`

	// LACPRate asks the switch for a packet each second or, by default, each 30.
	// It needs the mode 802.3ad.
	// +kubebuilder:validation:Enum=slow;fast
	LACPRate string `json:"lacpRate,omitempty"`

	// HashPolicy is what picks a packet's member: layer2 by default. It needs the
	// mode 802.3ad, balance-xor, balance-tlb or balance-alb.
	// +kubebuilder:validation:Enum=layer2;"layer2+3";"layer3+4";"encap2+3";"encap3+4"
	HashPolicy string `json:"hashPolicy,omitempty"`
}
