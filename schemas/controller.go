package schemas

// Controller says how to run `wrought controller` in the cluster. One serves
// all namespaces, so only one fleet of a cluster installs it.
type Controller struct {
	// Image is the container image, built from the Dockerfile.
	Image Text `json:"image"`

	// ImagePullSecret names the Secret with which the kubelet pulls the image.
	ImagePullSecret ObjectName `json:"imagePullSecret,omitempty"`

	// Replicas is the number of pods: 1 by default. One leads, and the others
	// stand by. With 0 the controller is stopped.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=5
	Replicas *int32 `json:"replicas,omitempty"`
}
