package schemas

// Name names a model, pool, network, site, rack, interface, bond, disk or GPU.
// It is valid as a label's value.
// +kubebuilder:title="a name: letters and digits, with - _ or . between them"
// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9]([-a-zA-Z0-9_.]*[a-zA-Z0-9])?$`
// +kubebuilder:validation:MaxLength=63
type Name string

// ObjectName is the name of a Kubernetes object. Its length leaves room for
// the prefix and suffix of a machine's BMC object and Secret.
// +kubebuilder:title="a Kubernetes name: lower-case letters, digits and dashes, with dots between parts of up to 63"
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$`
// +kubebuilder:validation:MaxLength=240
type ObjectName string

// MetadataKey is the key of a label or an annotation.
// +kubebuilder:title="a Kubernetes label or annotation key, such as role or example.com/role"
// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[a-zA-Z0-9]([-a-zA-Z0-9_.]{0,61}[a-zA-Z0-9])?$`
// +kubebuilder:validation:MaxLength=253
type MetadataKey string

// LabelValue is the value of a label.
// +kubebuilder:title="a Kubernetes label value: letters and digits, with - _ or . between them"
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9]([-a-zA-Z0-9_.]*[a-zA-Z0-9])?)?$`
// +kubebuilder:validation:MaxLength=63
type LabelValue string
