package controller

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// cached is a kube.Object as controller-runtime wants it: a Go type for each
// kind, which Tag tells apart.
type cached[Tag any] struct {
	kube.Object `json:",inline"`
	// indexKeys are worked out once, as the object enters the cache.
	indexKeys []string
}

type cachedList[Tag any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []cached[Tag] `json:"items"`
}

// DeepCopyObject shares the JSON of the spec and the status, which never changes.
func (c *cached[Tag]) DeepCopyObject() runtime.Object {
	clone := *c
	c.DeepCopyInto(&clone.ObjectMeta)
	return &clone
}

func (l *cachedList[Tag]) DeepCopyObject() runtime.Object {
	clone := *l
	clone.Items = slices.Clone(l.Items)
	for i := range l.Items {
		l.Items[i].DeepCopyInto(&clone.Items[i].ObjectMeta)
	}
	return &clone
}

func (c *cached[Tag]) plain() *kube.Object { return &c.Object }
func (c *cached[Tag]) keys() *[]string     { return &c.indexKeys }

type cachedObject interface {
	client.Object
	plain() *kube.Object
	keys() *[]string
}

type goType struct {
	object func() cachedObject
	list   func() runtime.Object
}

func goTypeFor[Tag any]() goType {
	return goType{func() cachedObject { return new(cached[Tag]) }, func() runtime.Object { return new(cachedList[Tag]) }}
}

type (
	hardwareTag   struct{}
	tinkerbellTag struct{}
	bmcTag        struct{}
	workflowTag   struct{}
)

var goTypes = map[kube.Kind]goType{
	kube.Hardware:       goTypeFor[hardwareTag](),
	tinkerbell.Hardware: goTypeFor[tinkerbellTag](),
	tinkerbell.BMC:      goTypeFor[bmcTag](),
	tinkerbell.Workflow: goTypeFor[workflowTag](),
}

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	for kind, types := range goTypes {
		version := schema.GroupVersionKind(kind).GroupVersion()
		scheme.AddKnownTypeWithName(version.WithKind(kind.Kind), types.object())
		scheme.AddKnownTypeWithName(version.WithKind(kind.Kind+"List"), types.list())
		metav1.AddToGroupVersion(scheme, version)
	}
	return scheme
}

// newMapper knows the kinds without discovery, and so before they are served.
func newMapper() meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	for kind := range goTypes {
		resource := schema.GroupVersionKind(kind).GroupVersion().WithResource(kind.Plural())
		mapper.AddSpecific(schema.GroupVersionKind(kind), resource, resource, meta.RESTScopeNamespace)
	}
	return mapper
}
