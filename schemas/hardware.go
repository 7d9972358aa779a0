package schemas

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Hardware is one physical machine. Git writes its spec, and controllers write
// its status.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hardware,singular=hardware,shortName=whw,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Pool",type=string,JSONPath=`.metadata.labels.wrought\.dev/pool`
// +kubebuilder:printcolumn:name="Rack",type=string,JSONPath=`.spec.attributes.location.rack`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Claim",type=string,JSONPath=`.status.claim.name`
// +kubebuilder:printcolumn:name="Model",type=string,JSONPath=`.metadata.labels.wrought\.dev/model`,priority=1
// +kubebuilder:printcolumn:name="ID",type=string,JSONPath=`.spec.instance.id`,priority=1
// +kubebuilder:printcolumn:name="BMC",type=string,JSONPath=`.spec.attributes.bmc.address`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Hardware struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what Git declares about the machine.
	Spec HardwareSpec `json:"spec"`

	// Status is what controllers observe about the machine.
	Status HardwareStatus `json:"status,omitempty"`
}

// HardwareSpec is what Git declares about a machine. It holds no state.
// +kubebuilder:validation:XValidation:rule="self.?instance.?id.hasValue() || self.?attributes.?interfaces.hasValue() && size(self.attributes.interfaces) > 0",message="a machine needs an interface with a MAC, or instance.id"
// +kubebuilder:validation:XValidation:rule="!self.?instance.?bootInterface.hasValue() || self.?attributes.?interfaces[?self.instance.bootInterface].hasValue()",message="instance.bootInterface must name one of attributes.interfaces"
// +kubebuilder:validation:XValidation:rule="!self.?instance.?installDisk.hasValue() || self.?attributes.?disks[?self.instance.installDisk].hasValue()",message="instance.installDisk must name one of attributes.disks"
// +kubebuilder:validation:XValidation:rule="!self.?instance.?bonds.hasValue() || self.instance.bonds.all(b, self.instance.bonds[b].members.all(m, self.?attributes.?interfaces[?m].hasValue()))",message="each member of a bond must name one of attributes.interfaces"
// +kubebuilder:validation:XValidation:rule="!self.?instance.?interfaces.hasValue() || self.instance.interfaces.all(n, self.?attributes.?interfaces[?n].hasValue() || self.instance.?bonds[?n].hasValue())",message="each of instance.interfaces must name one of attributes.interfaces or a bond"
type HardwareSpec struct {
	// Attributes are physical facts. They change when someone opens the box or
	// moves it.
	Attributes Attributes `json:"attributes,omitempty"`

	// Instance is what the OS and the provisioning use. It changes with each
	// install.
	Instance Instance `json:"instance,omitempty"`
}
