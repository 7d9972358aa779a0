package schemas

// Controller says how to run `wrought controller` in the cluster.
type Controller struct {
	// Image is the container image, built from the Dockerfile.
	Image Text `json:"image"`
}
