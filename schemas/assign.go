package schemas

// Assignment says which of a network's addresses may be handed out.
type Assignment struct {
	// From is the first such address.
	From IP `json:"from,omitempty"`

	// To is the last such address.
	To IP `json:"to,omitempty"`
}
