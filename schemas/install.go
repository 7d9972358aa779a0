package schemas

// Install describes the Tinkerbell Template that installs a machine.
type Install struct {
	// Image is the disk image to write.
	Image URL `json:"image"`
}
