package controller

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// cacheOptions have controller-runtime cache every kind as a kube.Object. The mapper is
// static, since Tinkerbell's CRDs may come later.
func cacheOptions(resync time.Duration) cache.Options {
	scheme, mapper, byObject := runtime.NewScheme(), meta.NewDefaultRESTMapper(nil), map[client.Object]cache.ByObject{}
	for _, kind := range machine.Watched {
		gvk := schema.GroupVersionKind(kind)
		scheme.AddKnownTypeWithName(gvk, &kube.Object{})
		scheme.AddKnownTypeWithName(gvk.GroupVersion().WithKind(gvk.Kind+"List"), &kube.List{})
		metav1.AddToGroupVersion(scheme, gvk.GroupVersion())
		mapper.AddSpecific(gvk, kind.Resource(), kind.Resource(), meta.RESTScopeNamespace)
		byObject[blank(kind)] = cache.ByObject{Transform: func(item any) (any, error) { return item, trim(kind, item.(*kube.Object)) }}
	}
	return cache.Options{Scheme: scheme, Mapper: mapper, SyncPeriod: &resync, ByObject: byObject, DefaultUnsafeDisableDeepCopy: new(true)}
}

// blank is an object that only says its kind.
func blank(kind kube.Kind) *kube.Object {
	return &kube.Object{TypeMeta: metav1.TypeMeta{APIVersion: kind.APIVersion(), Kind: kind.Kind}}
}

// trim drops what is never read, since the cache holds several objects for each machine.
func trim(kind kube.Kind, object *kube.Object) error {
	// The decoder clears this.
	object.TypeMeta = blank(kind).TypeMeta
	switch kind {
	case kube.Hardware:
		object.ManagedFields = nil
	case tinkerbell.Hardware:
		return tinkerbell.TrimStatus(object)
	case tinkerbell.Workflow:
		return tinkerbell.TrimWorkflow(object)
	}
	return nil
}

// index is the cache's one index; indexValues has what it finds an object by.
const index = "keys"

func referrerOf(bmc kube.Ref) string { return "refers to " + bmc.Namespace + "/" + bmc.Name }
func ownedBy(owner types.UID) string { return "owned by " + string(owner) }

func indexValues(item client.Object) (values []string) {
	object := item.(*kube.Object)
	for _, key := range machine.IdentityOf(object).Keys() {
		values = append(values, key.What)
	}
	var targets []tinkerbell.Target
	switch object.Ref().Kind {
	case tinkerbell.Hardware:
		if bmc, has := tinkerbell.BMCRef(object); has {
			values = append(values, referrerOf(bmc))
		}
		targets = tinkerbell.TargetsOf(object)
	case tinkerbell.Workflow:
		targets = tinkerbell.Targets(object)
	case tinkerbell.BMC:
		if owner := machine.Controlled(object); owner != nil {
			values = append(values, ownedBy(owner.UID))
		}
	}
	for _, target := range targets {
		values = append(values, string(target))
	}
	return values
}
