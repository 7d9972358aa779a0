package machine

// Where Tinkerbell and its Cluster API provider keep state in an object's metadata.
const (
	ClaimNameLabel        = "v1alpha1.tinkerbell.org/ownerName"
	ClaimNamespaceLabel   = "v1alpha1.tinkerbell.org/ownerNamespace"
	ProvisionedAnnotation = "v1alpha1.tinkerbell.org/provisioned"
	agentAnnotation       = "tinkerbell.org/agent-attributes"
)
