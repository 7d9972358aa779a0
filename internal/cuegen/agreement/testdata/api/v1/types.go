// Package v1 uses the markers and imported types that a CRD file cannot show.
//
// +groupName=example.com
package v1

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// +kubebuilder:storageversion
// +kubebuilder:resource:scope=Cluster,shortName=wd;wdg,categories=all
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="example.com/tier=test",annotations="example.com/note=a b"
// +kubebuilder:printcolumn:name=Size,type=string,JSONPath=.spec.size,priority=1
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}

// +kubebuilder:validation:AtMostOneOf=size;port
type WidgetSpec struct {
	Range `json:",inline"`

	Size    *resource.Quantity    `json:"size,omitempty"`
	Port    *intstr.IntOrString   `json:"port,omitempty"`
	Timeout *metav1.Duration      `json:"timeout,omitempty"`
	At      *metav1.Time          `json:"at,omitempty"`
	Data    []byte                `json:"data,omitempty"`
	Ratio   float64               `json:"ratio,omitempty"`
	Any     *apiextensionsv1.JSON `json:"any,omitempty"`
	// +kubebuilder:validation:EmbeddedResource
	Object   *runtime.RawExtension `json:"object,omitempty"`
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// +kubebuilder:validation:MaxItems=4
	Ports []corev1.ContainerPort  `json:"ports,omitempty"`
	Own   *ContainerPort          `json:"own,omitempty"`
	Needs corev1.ResourceList     `json:"needs,omitempty"`
	Ref   *corev1.ObjectReference `json:"ref,omitempty"`

	Name Name `json:"name,omitempty"`
	// +kubebuilder:validation:MaxLength=3
	// +kubebuilder:validation:Pattern=`a`
	// +kubebuilder:validation:XValidation:rule="self != 'ab'"
	Short Name `json:"short,omitempty"`
	// +listType=set
	// +kubebuilder:validation:MaxItems=2
	Names Names `json:"names,omitempty"`
	// +kubebuilder:validation:MaxProperties=2
	ByName map[Name]Level `json:"byName,omitempty"`
	// +kubebuilder:default=low
	Level Level `json:"level,omitempty"`
	// +kubebuilder:validation:Enum=high;extreme
	Other Level `json:"other,omitempty"`

	Source *Source `json:"source,omitempty"`
	// +kubebuilder:validation:XValidation:rule="has(self.min)",message="a floor needs min"
	Floor *Range `json:"floor,omitempty"`
}

// +kubebuilder:validation:XValidation:rule="!has(self.min) || !has(self.max) || self.min <= self.max",message="min exceeds max"
type Range struct {
	Min *int32 `json:"min,omitempty"`
	Max *int32 `json:"max,omitempty"`
}

// +kubebuilder:validation:ExactlyOneOf=url;path
// +kubebuilder:validation:AtLeastOneOf=path;digest
type Source struct {
	URL    string `json:"url,omitempty"`
	Path   string `json:"path,omitempty"`
	Digest string `json:"digest,omitempty"`
}

// ContainerPort shares its name with an imported type.
type ContainerPort struct {
	Label string `json:"label"`
}

// +kubebuilder:validation:MaxLength=8
// +kubebuilder:validation:Pattern=`^[a-z]+$`
// +kubebuilder:validation:XValidation:rule="self != 'root'",message="is reserved"
type Name string

// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=5
type Names []Name

// +kubebuilder:validation:Enum=low;high
type Level string

type WidgetStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
