package schemas

// Install describes the Tinkerbell Template wrought-install.<fleet>, which erases a
// machine's install disk, writes an image and the first-boot config, and reboots.
type Install struct {
	OSImage `json:",inline"`

	// BySlug are the images of the machines that have an instance.os.slug. Once this
	// is given, a machine whose slug is not in it is not installed.
	// +kubebuilder:validation:MaxProperties=32
	BySlug map[Name]OSImage `json:"bySlug,omitempty"`

	// MetadataURL is Tinkerbell's metadata service, from which the installer fetches
	// the user data. By default, it is port 7080 of the host that gives it its work.
	MetadataURL URL `json:"metadataURL,omitempty"`

	// Actions replace the container images that do the work, such as with a mirror's.
	Actions *InstallActions `json:"actions,omitempty"`
}

// OSImage is a whole disk's image, with cloud-init in it.
type OSImage struct {
	// Image is an http, https or oci URL. Over HTTP, it is a qcow2 or a raw image. A
	// raw one may be compressed, and its URL then ends in .gz, .xz, .bz2 or .zst.
	Image URL `json:"image"`

	// ARM64Image replaces image on the machines whose arch is aarch64.
	ARM64Image URL `json:"arm64Image,omitempty"`

	// RootPartition is the number of the partition that gets the first-boot config.
	// It is needed only if several have /etc/cloud.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=128
	RootPartition int32 `json:"rootPartition,omitempty"`
}

// InstallActions are the container images of an install. Each has a pinned default.
type InstallActions struct {
	// Shell runs the scripts. It needs BusyBox's commands, and no entrypoint.
	Shell ContainerImage `json:"shell,omitempty"`

	// Image2Disk writes a compressed raw image.
	Image2Disk ContainerImage `json:"image2disk,omitempty"`

	// QemuImg2Disk writes a qcow2 image, or a raw one that is not compressed.
	QemuImg2Disk ContainerImage `json:"qemuimg2disk,omitempty"`

	// OCI2Disk writes an image from a registry.
	OCI2Disk ContainerImage `json:"oci2disk,omitempty"`

	// WaitDaemon reboots the machine once the Workflow has succeeded.
	WaitDaemon ContainerImage `json:"waitdaemon,omitempty"`
}

// ContainerImage is a reference to a container image.
// +kubebuilder:title="a container image such as example.com/actions/image2disk:v1"
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9][-a-zA-Z0-9.]*(:[0-9]+)?/)?[a-z0-9][-a-z0-9._/]*(:[a-zA-Z0-9_][-a-zA-Z0-9_.]*)?(@sha256:[0-9a-f]{64})?$`
// +kubebuilder:validation:MaxLength=512
type ContainerImage string
