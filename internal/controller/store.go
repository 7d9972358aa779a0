package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// store looks machines up in the cache. What it returns must not be changed. A kind
// that is not watched yet has no objects, and reading any other cannot fail.
type store struct {
	cache cache.Cache
	// watched has the indexer of each kube.Kind.
	watched sync.Map
}

// watch adds a kind. Once the cache has started, it waits until the kind is listed.
func (s *store) watch(ctx context.Context, kind kube.Kind) error {
	informer, err := s.cache.GetInformer(ctx, blank(kind))
	if err == nil {
		// IndexField stores each value twice, which takes 57 MB more for 10,000 machines.
		err = informer.AddIndexers(toolscache.Indexers{index: indexValues})
	}
	if err == nil {
		s.watched.Store(kind, informer.(toolscache.SharedIndexInformer).GetIndexer())
	}
	return err
}

func (s *store) indexer(kind kube.Kind) (toolscache.Indexer, bool) {
	found, _ := s.watched.Load(kind)
	indexer, watched := found.(toolscache.Indexer)
	return indexer, watched
}

func (s *store) watches(kind kube.Kind) bool {
	_, watched := s.indexer(kind)
	return watched
}

// get returns an object, or nil.
func (s *store) get(ref kube.Ref) (object *kube.Object) {
	if indexer, watched := s.indexer(ref.Kind); watched {
		item, _, _ := indexer.GetByKey(toolscache.NewObjectName(ref.Namespace, ref.Name).String())
		object, _ = item.(*kube.Object)
	}
	return object
}

// find returns the objects of a kind that have a value in the index.
func (s *store) find(kind kube.Kind, value string) (objects []*kube.Object) {
	if indexer, watched := s.indexer(kind); watched {
		items, _ := indexer.ByIndex(index, value)
		for _, item := range items {
			objects = append(objects, item.(*kube.Object))
		}
	}
	return objects
}

// hardware returns the Wrought Hardware of a namespace, or of all.
func (s *store) hardware(namespace string) (objects []*kube.Object) {
	indexer, _ := s.indexer(kube.Hardware)
	_ = toolscache.ListAllByNamespace(indexer, namespace, labels.Everything(), func(item any) { objects = append(objects, item.(*kube.Object)) })
	return objects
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
		duplicates = append(duplicates, slices.DeleteFunc(s.find(tinkerbell.Hardware, identity.AgentKey(mac).What), func(other *kube.Object) bool {
			return other.UID == hardware.UID || !slices.Contains(machine.IdentityOf(other).MACs, mac)
		})...)
	}
	return duplicates
}

// await returns once the cache has caught up with what was written.
func (s *store) await(ctx context.Context, written []*kube.Object) error {
	for _, object := range written {
		indexer, _ := s.indexer(object.Ref().Kind)
		err := wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			order, err := resourceversion.CompareResourceVersion(indexer.LastStoreSyncResourceVersion(), object.ResourceVersion)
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
