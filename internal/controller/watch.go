package controller

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	runtimecontroller "sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
)

// crdPoll is how often a missing CRD is looked for.
const crdPoll = 2 * time.Second

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// watchAll watches the kinds that are served, and the others once they are.
func (r *reconciler) watchAll(ctx context.Context, mgr manager.Manager, controller runtimecontroller.Controller) error {
	for _, kind := range machine.Kinds {
		served, err := r.client.Serves(ctx, kind)
		switch {
		case err != nil:
		case served:
			err = r.watch(ctx, mgr, controller, kind)
			// No reconcile starts before these caches are filled.
			r.store.markWatched(kind)
		default:
			err = controller.Watch(source.Func(func(ctx context.Context, q queue) error {
				go r.watchLater(ctx, mgr, controller, kind, q)
				return nil
			}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reconciler) watch(ctx context.Context, mgr manager.Manager, controller runtimecontroller.Controller, kind kube.Kind) error {
	var object client.Object = goTypes[kind].object()
	if err := mgr.GetCache().IndexField(ctx, object, index, indexKeys); err != nil {
		return err
	}
	onResync := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		if e.ObjectOld.GetResourceVersion() != e.ObjectNew.GetResourceVersion() {
			return true
		}
		r.settled.Delete(client.ObjectKeyFromObject(e.ObjectNew))
		return kind == kube.Hardware
	}}
	return controller.Watch(source.Kind(mgr.GetCache(), object, handler.EnqueueRequestsFromMapFunc(r.concerned), predicate.Predicate(onResync)))
}

func (r *reconciler) watchLater(ctx context.Context, mgr manager.Manager, controller runtimecontroller.Controller, kind kube.Kind, q queue) {
	log := mgr.GetLogger().WithValues("crd", kind.String())
	log.Info("Waiting for a CRD")
	// An error only means another try, and the poll ends only with ctx.
	if wait.PollUntilContextCancel(ctx, crdPoll, false, func(ctx context.Context) (bool, error) {
		served, err := r.client.Serves(ctx, kind)
		return served && err == nil, nil
	}) != nil {
		return
	}
	if err := r.watch(ctx, mgr, controller, kind); err != nil {
		log.Error(err, "Cannot watch a CRD that has appeared")
		return
	}
	if !mgr.GetCache().WaitForCacheSync(ctx) {
		return
	}
	r.store.markWatched(kind)
	log.Info("The CRD has appeared")
	all, err := r.store.list(ctx, kube.Hardware, client.InNamespace(r.namespace))
	if err != nil {
		log.Error(err, "Cannot list the machines that wait for the CRD")
	}
	for _, hardware := range all {
		q.Add(reconcile.Request{NamespacedName: keyOf(hardware)})
	}
}

// concerned returns the machines that a change to an object may matter to.
func (r *reconciler) concerned(ctx context.Context, changed client.Object) (requests []reconcile.Request) {
	object := changed.(cachedObject).plain()
	r.store.saw(object)
	keys := r.waiting.wake(keyOf(object))
	if owner := machine.Controlled(object); owner != nil {
		keys = append(keys, types.NamespacedName{Namespace: object.Namespace, Name: owner.Name})
	}
	if object.Ref().Kind != kube.BMC {
		keys = append(keys, keyOf(object))
	} else if machine.Controlled(object) == nil {
		// A cache that is still filling has nobody to tell yet.
		referrers, _ := r.store.find(ctx, kube.TinkerbellHardware, referenceKey(object.Ref()))
		for _, referrer := range referrers {
			keys = append(keys, keyOf(referrer))
		}
	}
	for _, key := range keys {
		if r.namespace == "" || key.Namespace == r.namespace {
			requests = append(requests, reconcile.Request{NamespacedName: key})
		}
	}
	return requests
}

func keyOf(object *kube.Object) types.NamespacedName {
	return types.NamespacedName{Namespace: object.Namespace, Name: object.Name}
}

// waiting knows which machines are held up by the objects of which name.
type waiting struct {
	mutex sync.Mutex
	on    map[types.NamespacedName]sets.Set[types.NamespacedName]
}

func (w *waiting) add(waiter, on types.NamespacedName) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.on[on] == nil {
		w.on[on] = sets.New[types.NamespacedName]()
	}
	w.on[on].Insert(waiter)
}

func (w *waiting) wake(changed types.NamespacedName) []types.NamespacedName {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	woken := w.on[changed].UnsortedList()
	delete(w.on, changed)
	return woken
}
