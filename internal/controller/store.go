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
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

func cacheOptions(resync time.Duration) cache.Options {
	byObject := map[client.Object]cache.ByObject{}
	for kind, goType := range goTypes {
		byObject[goType.object()] = cache.ByObject{Transform: func(item any) (any, error) {
			object := item.(cachedObject)
			err := slim(kind, object.plain())
			*object.keys() = keysOf(object.plain())
			return item, err
		}}
	}
	return cache.Options{SyncPeriod: &resync, ByObject: byObject}
}

// slim readies an object for the cache, which holds three for each machine.
func slim(kind kube.Kind, object *kube.Object) error {
	// The decoder clears these.
	object.APIVersion, object.Kind = kind.APIVersion(), kind.Kind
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

// store reads the cache's own objects, which must not be changed. It uses the
// informers directly, since a field index of controller-runtime's takes twice the
// memory. A kind that is not watched yet has no objects.
type store struct {
	cache cache.Cache

	mutex   sync.Mutex
	watched map[kube.Kind]toolscache.Indexer
	// newest is the latest resource version that the cache has seen of each kind.
	newest map[kube.Kind]string
	// advanced is signalled when newest changes.
	advanced sync.Cond
}

func newStore(cache cache.Cache) *store {
	s := &store{cache: cache, watched: map[kube.Kind]toolscache.Indexer{}, newest: map[kube.Kind]string{}}
	s.advanced.L = &s.mutex
	return s
}

// watch adds a kind. Once the cache has started, it waits until the kind is listed.
func (s *store) watch(ctx context.Context, kind kube.Kind) error {
	informer, err := s.cache.GetInformer(ctx, goTypes[kind].object())
	if err != nil {
		return err
	}
	if err := informer.AddIndexers(toolscache.Indexers{index: bucketsOf}); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.watched[kind] = informer.(toolscache.SharedIndexInformer).GetIndexer()
	return nil
}

func (s *store) indexer(kind kube.Kind) toolscache.Indexer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.watched[kind]
}

func (s *store) watches(kind kube.Kind) bool {
	return s.indexer(kind) != nil
}

// get returns an object, or nil.
func (s *store) get(ref kube.Ref) *kube.Object {
	if !s.watches(ref.Kind) {
		return nil
	}
	// An indexer in memory has no errors but an unknown index.
	item, found, _ := s.indexer(ref.Kind).GetByKey(toolscache.NewObjectName(ref.Namespace, ref.Name).String())
	if !found {
		return nil
	}
	return item.(cachedObject).plain()
}

// find returns the objects of a kind that have one of the index's keys.
func (s *store) find(kind kube.Kind, key string) []*kube.Object {
	if !s.watches(kind) {
		return nil
	}
	items, _ := s.indexer(kind).ByIndex(index, bucketOf(key))
	return plain(slices.DeleteFunc(items, func(item any) bool { return !slices.Contains(*item.(cachedObject).keys(), key) }))
}

// hardware returns the Wrought Hardware of a namespace, or of all.
func (s *store) hardware(namespace string) []*kube.Object {
	return slices.DeleteFunc(plain(s.indexer(kube.Hardware).List()), func(o *kube.Object) bool { return namespace != "" && o.Namespace != namespace })
}

// machine adds Tinkerbell's objects of the same name to a Wrought Hardware.
func (s *store) machine(hardware *kube.Object) machine.Machine {
	m := machine.Machine{Namespace: hardware.Namespace, Name: hardware.Name, Hardware: hardware}
	m.Tinkerbell = s.get(tinkerbell.Hardware.In(m.Namespace, m.Name))
	m.BMC, m.Workflows = s.bmcOf(m.Tinkerbell), s.workflowsOf(m.Tinkerbell)
	return m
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

func (s *store) bmcOf(hardware *kube.Object) *kube.Object {
	if ref, has := tinkerbell.BMCRef(hardware); has {
		return s.get(ref)
	}
	return nil
}

func plain(items []any) []*kube.Object {
	objects := make([]*kube.Object, len(items))
	for i, item := range items {
		objects[i] = item.(cachedObject).plain()
	}
	return objects
}

// saw notes that the cache has an object, or its deletion.
func (s *store) saw(object *kube.Object) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if kind := object.Ref().Kind; later(object.ResourceVersion, s.newest[kind]) {
		s.newest[kind] = object.ResourceVersion
		s.advanced.Broadcast()
	}
}

func later(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return than == "" || err == nil && order > 0
}

// await returns once the cache has caught up with what was written.
func (s *store) await(ctx context.Context, written []*kube.Object) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.advanced.Broadcast()
	})()

	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, object := range written {
		for later(object.ResourceVersion, s.newest[object.Ref().Kind]) {
			if ctx.Err() != nil {
				return fmt.Errorf("waiting for the cache to see %s: %w", object.Ref(), ctx.Err())
			}
			s.advanced.Wait()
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
