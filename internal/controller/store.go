package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// store looks machines up in the cache. What it returns must not be changed. A kind
// that is not watched yet has no objects, and reading any other cannot fail.
type store struct {
	cache cache.Cache
	// watched has the informer of each kube.Kind.
	watched sync.Map
}

// watch adds a kind. Once the cache has started, it waits until the kind is listed.
func (s *store) watch(ctx context.Context, kind kube.Kind) error {
	informer, err := s.cache.GetInformer(ctx, blank(kind))
	if err == nil {
		err = s.cache.IndexField(ctx, blank(kind), index, indexValues)
	}
	if err == nil {
		s.watched.Store(kind, informer)
	}
	return err
}

func (s *store) watches(kind kube.Kind) bool {
	_, watched := s.watched.Load(kind)
	return watched
}

// get returns an object, or nil.
func (s *store) get(ref kube.Ref) *kube.Object {
	object := blank(ref.Kind)
	if !s.watches(ref.Kind) || s.cache.Get(context.Background(), client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object) != nil {
		return nil
	}
	return object
}

func (s *store) list(kind kube.Kind, option client.ListOption) (objects []*kube.Object) {
	list := &kube.List{TypeMeta: blank(kind).TypeMeta}
	if list.Kind += "List"; s.watches(kind) && s.cache.List(context.Background(), list, option) == nil {
		for i := range list.Items {
			objects = append(objects, &list.Items[i])
		}
	}
	return objects
}

// find returns the objects of a kind that have a value in the index.
func (s *store) find(kind kube.Kind, value string) []*kube.Object {
	return s.list(kind, client.MatchingFields{index: value})
}

// hardware returns the Wrought Hardware of a namespace, or of all.
func (s *store) hardware(namespace string) []*kube.Object {
	return s.list(kube.Hardware, client.InNamespace(namespace))
}

// machine adds Tinkerbell's objects of the same name to a Wrought Hardware.
func (s *store) machine(hardware *kube.Object) machine.Machine {
	m := machine.Machine{Namespace: hardware.Namespace, Name: hardware.Name, Hardware: hardware}
	m.Tinkerbell = s.get(tinkerbell.Hardware.In(m.Namespace, m.Name))
	m.BMC, m.Workflows = s.bmcOf(m.Tinkerbell), s.workflowsOf(m.Tinkerbell)
	return m
}

func (s *store) bmcOf(hardware *kube.Object) *kube.Object {
	if ref, has := tinkerbell.BMCRef(hardware); has {
		return s.get(ref)
	}
	return nil
}

func (s *store) workflowsOf(hardware *kube.Object) []*kube.Object {
	return tinkerbell.WorkflowsFor(hardware, func(target tinkerbell.Target) []*kube.Object { return s.find(tinkerbell.Workflow, string(target)) })
}

// duplicatesOf returns the other Tinkerbell Hardware that have a MAC of this one, or nil.
func (s *store) duplicatesOf(hardware *kube.Object) (duplicates []*kube.Object) {
	for _, mac := range machine.IdentityOf(hardware).MACs {
		duplicates = append(duplicates, slices.DeleteFunc(s.find(tinkerbell.Hardware, "MAC "+mac), func(other *kube.Object) bool {
			return other.UID == hardware.UID || !slices.Contains(machine.IdentityOf(other).MACs, mac)
		})...)
	}
	return duplicates
}

// await returns once the cache has caught up with what was written.
func (s *store) await(ctx context.Context, written []*kube.Object) error {
	for _, object := range written {
		informer, _ := s.watched.Load(object.Ref().Kind)
		err := wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			seen := informer.(toolscache.SharedIndexInformer).GetStore().LastStoreSyncResourceVersion()
			order, err := resourceversion.CompareResourceVersion(seen, object.ResourceVersion)
			return err == nil && order >= 0, nil
		})
		if err != nil {
			return fmt.Errorf("waiting for the cache to see %s: %w", object.Ref(), err)
		}
	}
	return nil
}

// checkFilled is the readiness probe.
func (s *store) checkFilled(request *http.Request) error {
	ctx, cancel := context.WithTimeout(request.Context(), 200*time.Millisecond)
	defer cancel()
	if !s.cache.WaitForCacheSync(ctx) {
		return errors.New("the cluster is still being listed")
	}
	return nil
}
