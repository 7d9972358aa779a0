// Package v2 is a second version, with a large imported type.
//
// +groupName=example.com
package v2

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:unservedversion
// +kubebuilder:deprecatedversion:warning="not ready"
// +kubebuilder:resource:scope=Cluster,shortName=wd;wdg,categories=all
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type Widget struct {
	metav1.TypeMeta   `json:""`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec corev1.PodTemplateSpec `json:"spec,omitempty"`
}
