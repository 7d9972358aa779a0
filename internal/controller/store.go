package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
	"unique"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
)

// index is the cache's one index. Its keys are an object's holds, the BMC that
// it refers to and its owner.
const index = "keys"

func referenceKey(bmc kube.Ref) string { return "refers to " + bmc.Namespace + "/" + bmc.Name }
func ownerKey(owner types.UID) string  { return "owned by " + string(owner) }

func indexKeys(cachedOne client.Object) (keys []string) {
	object := cachedOne.(cachedObject).plain()
	for _, hold := range machine.IdentityOf(object).Holds() {
		keys = append(keys, hold.What)
	}
	if object.Ref().Kind == kube.TinkerbellHardware {
		if bmc, has := machine.BMCRef(object); has {
			keys = append(keys, referenceKey(bmc))
		}
	}
	if owner := machine.Controlled(object); owner != nil {
		keys = append(keys, ownerKey(owner.UID))
	}
	return keys
}

func cacheOptions(resync time.Duration) cache.Options {
	byObject := map[client.Object]cache.ByObject{}
	for kind, goType := range goTypes {
		byObject[goType.object()] = cache.ByObject{UnsafeDisableDeepCopy: new(true), Transform: func(item any) (any, error) {
			return item, slim(kind, item.(cachedObject).plain())
		}}
	}
	return cache.Options{SyncPeriod: &resync, ByObject: byObject, ReaderFailOnMissingInformer: true}
}

// slim readies an object for the cache, which holds three for each machine.
func slim(kind kube.Kind, object *kube.Object) error {
	// The decoder clears these.
	object.APIVersion, object.Kind = kind.APIVersion(), kind.Kind
	labels := make(map[string]string, len(object.Labels))
	for key, value := range object.Labels {
		labels[unique.Make(key).Value()] = unique.Make(value).Value()
	}
	object.Labels = labels
	switch kind {
	case kube.Hardware:
		object.ManagedFields = nil
	case kube.TinkerbellHardware:
		return machine.TrimStatus(object)
	}
	return nil
}

// store reads the cache. A kind that is not watched yet has no objects.
type store struct {
	cache cache.Cache

	mutex   sync.Mutex
	watched map[kube.Kind]bool
	// newest is the latest resource version that the cache has seen of each kind.
	newest map[kube.Kind]string
}

func newStore(cache cache.Cache) *store {
	return &store{cache: cache, watched: map[kube.Kind]bool{}, newest: map[kube.Kind]string{}}
}

func (s *store) watches(kind kube.Kind) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.watched[kind]
}

func (s *store) markWatched(kind kube.Kind) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.watched[kind] = true
}

func (s *store) get(ctx context.Context, ref kube.Ref) (*kube.Object, error) {
	if !s.watches(ref.Kind) {
		return nil, nil
	}
	object := goTypes[ref.Kind].object()
	if err := s.cache.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object); apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return object.plain(), nil
}

func (s *store) list(ctx context.Context, kind kube.Kind, option client.ListOption) ([]*kube.Object, error) {
	if !s.watches(kind) {
		return nil, nil
	}
	list := goTypes[kind].list()
	err := s.cache.List(ctx, list, option)
	return list.plain(), err
}

func (s *store) find(ctx context.Context, kind kube.Kind, key string) ([]*kube.Object, error) {
	return s.list(ctx, kind, client.MatchingFields{index: key})
}

// saw notes that the cache has an object, or its deletion.
func (s *store) saw(object *kube.Object) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if kind := object.Ref().Kind; later(object.ResourceVersion, s.newest[kind]) {
		s.newest[kind] = object.ResourceVersion
	}
}

func later(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return than == "" || err == nil && order > 0
}

// await returns once the cache has caught up with what was written.
func (s *store) await(ctx context.Context, written []*kube.Object) error {
	for _, object := range written {
		err := wait.PollUntilContextTimeout(ctx, 2*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			return !later(object.ResourceVersion, s.newest[object.Ref().Kind]), nil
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
