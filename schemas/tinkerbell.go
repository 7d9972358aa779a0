package schemas

// Tinkerbell holds the fields of Tinkerbell's objects that have no home here.
type Tinkerbell struct {
	// ConsoleLogins lets the SSH keys log in to the serial console too.
	ConsoleLogins *bool `json:"consoleLogins,omitempty"`
}
