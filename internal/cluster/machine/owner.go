package machine

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"wrought.dev/wrought/internal/cluster/kube"
)

// OwnerAnnotation names the Wrought Hardware for which the controller keeps an
// object. An owner reference would have the garbage collector delete the object
// with its owner, and `clusterctl move` leave it behind.
const OwnerAnnotation = "wrought.dev/owner"

// Owner is a Wrought Hardware in the namespace of the object that names it.
type Owner struct {
	Name string
	UID  types.UID
}

// String is the value of OwnerAnnotation.
func (o Owner) String() string { return o.Name + "/" + string(o.UID) }

// Controlled returns the owner for which the controller keeps an object, or nil.
func Controlled(object *kube.Object) *Owner {
	if name, uid, found := strings.Cut(object.Annotations[OwnerAnnotation], "/"); found {
		return &Owner{name, types.UID(uid)}
	}
	if reference := metav1.GetControllerOfNoCopy(object); reference != nil && RefersToHardware(*reference) {
		return &Owner{reference.Name, reference.UID}
	}
	return nil
}

// RefersToHardware recognises the owner reference of a stored object that the
// controller has yet to migrate to OwnerAnnotation.
func RefersToHardware(reference metav1.OwnerReference) bool {
	return reference.Kind == kube.Hardware.Kind && reference.APIVersion == kube.Hardware.APIVersion()
}
