package schemas

// Assignment says which of a network's addresses may be handed out.
type Assignment struct {
	// From is the first such address.
	From IP `json:"from,omitempty"`

	// To is the last such address.
	To IP `json:"to,omitempty"`

	// Reserved are never handed out: switches, virtual addresses, a DHCP range.
	// +kubebuilder:validation:MaxItems=256
	Reserved []AddressRange `json:"reserved,omitempty"`
}

// AddressRange is one address, a subnet, or a first and a last address.
// +kubebuilder:title="an address, a subnet or a range, such as 10.0.0.5, 10.0.0.16/28 or 10.0.0.100-10.0.0.150"
// +kubebuilder:validation:Pattern=`^[0-9a-fA-F:.]+(/[0-9]{1,3}| ?- ?[0-9a-fA-F:.]+)?$`
// +kubebuilder:validation:MaxLength=93
type AddressRange string
