package schemas

// MAC is a hardware address in its canonical form: lower case, with colons.
// +kubebuilder:title="a MAC address in lower case with colons"
// +kubebuilder:validation:Pattern=`^([0-9a-f]{2}:){5}[0-9a-f]{2}$`
// +kubebuilder:validation:MaxLength=17
type MAC string

// TypedMAC is a hardware address as people type it: in either case, with
// colons, dashes, dots or nothing between the digits. It is rendered as a MAC.
// +kubebuilder:title="a MAC address such as 02:00:00:00:00:01"
// +kubebuilder:validation:Pattern=`^(([0-9a-fA-F]{2}[:.-]){5}[0-9a-fA-F]{2}|([0-9a-fA-F]{4}[.-]){2}[0-9a-fA-F]{4}|[0-9a-fA-F]{12})$`
type TypedMAC string

// IP is an IPv4 or IPv6 address, without a prefix length or a zone.
// +kubebuilder:title="an IP address such as 10.0.0.1 or 2001:db8::1"
// +kubebuilder:validation:Pattern=`^(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])|(([0-9a-fA-F]{1,4}:){6}|::([0-9a-fA-F]{1,4}:){5}|([0-9a-fA-F]{1,4})?::([0-9a-fA-F]{1,4}:){4}|(([0-9a-fA-F]{1,4}:){0,1}[0-9a-fA-F]{1,4})?::([0-9a-fA-F]{1,4}:){3}|(([0-9a-fA-F]{1,4}:){0,2}[0-9a-fA-F]{1,4})?::([0-9a-fA-F]{1,4}:){2}|(([0-9a-fA-F]{1,4}:){0,3}[0-9a-fA-F]{1,4})?::[0-9a-fA-F]{1,4}:|(([0-9a-fA-F]{1,4}:){0,4}[0-9a-fA-F]{1,4})?::)([0-9a-fA-F]{1,4}:[0-9a-fA-F]{1,4}|((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9]))|(([0-9a-fA-F]{1,4}:){0,5}[0-9a-fA-F]{1,4})?::[0-9a-fA-F]{1,4}|(([0-9a-fA-F]{1,4}:){0,6}[0-9a-fA-F]{1,4})?::)$`
// +kubebuilder:validation:MaxLength=45
type IP string

// CIDR is an IPv4 or IPv6 network: its address and its prefix length.
// +kubebuilder:title="a network such as 10.0.0.0/24 or 2001:db8::/64"
// +kubebuilder:validation:Pattern=`^[0-9a-fA-F:.]+/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$`
// +kubebuilder:validation:MaxLength=49
type CIDR string

// Hostname is a host or domain name.
// +kubebuilder:title="a host name: letters, digits and dashes, with dots between parts of up to 63"
// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9]([-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?(\.[a-zA-Z0-9]([-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?)*$`
// +kubebuilder:validation:MaxLength=253
type Hostname string

// Host is an IP address, or a host name whose last part starts with a letter. It
// may follow http:// or https://, and an IPv6 address then stands in brackets.
// +kubebuilder:title="an IP address or a host name, with or without http:// or https://, and with no port or path"
// +kubebuilder:validation:Pattern=`^([0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*|(https?://)?(((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])|\[[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*\]|([a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?\.)*[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?))$`
// +kubebuilder:validation:MaxLength=253
type Host string

// DevicePath is the path of a block device.
// +kubebuilder:title="a device path such as /dev/sda"
// +kubebuilder:validation:Pattern=`^/dev(/[a-zA-Z0-9][-a-zA-Z0-9_.:+@#=,]*)+$`
// +kubebuilder:validation:MaxLength=255
type DevicePath string

// WWN is a disk's World Wide Name, as lsblk or Linux's wwid file shows it.
// +kubebuilder:title="a World Wide Name in quotes, such as \"0x5000c500a1b2c3d4\" or \"eui.0025385b71b07e2f\""
// +kubebuilder:validation:Pattern=`^(0x|naa\.|eui\.)?[0-9a-fA-F]{16}([0-9a-fA-F]{8}|[0-9a-fA-F]{16})?$`
type WWN string

// VLAN is an IEEE 802.1Q VLAN id.
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=4094
type VLAN int32

// Port is a TCP or UDP port.
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=65535
type Port int32

// Count is a number of parts.
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=65535
type Count int32

// Size is a number of bytes, with a decimal or binary unit.
// +kubebuilder:title="a size with a unit, such as 960G or 512Gi"
// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)?([KMGTP]i|[kMGTP])$`
// +kubebuilder:validation:MaxLength=20
type Size string

// LinkSpeed is a number of bits a second, with a unit.
// +kubebuilder:title="a link speed such as 100M or 25G"
// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)?[MG]$`
// +kubebuilder:validation:MaxLength=10
type LinkSpeed string

// URL is an absolute URL without a user name or a password.
// +kubebuilder:title="a URL such as http://example.com/boot, without a user name or password"
// +kubebuilder:validation:Pattern=`^[a-z][a-z0-9+]*://[^\s/@]+(/\S*)?$`
// +kubebuilder:validation:MaxLength=2048
type URL string

// Text is one short line, with no space around it.
// +kubebuilder:title="one line of text with no space around it"
// +kubebuilder:validation:Pattern=`^[^\x00-\x20]([^\x00-\x1f]*[^\x00-\x20])?$`
// +kubebuilder:validation:MaxLength=253
type Text string

// Script is a document that the machine receives as it is.
// +kubebuilder:validation:MaxLength=131072
type Script string
