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
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// crdPoll is how often a missing CRD is looked for.
const crdPoll = 2 * time.Second

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// watchAll watches the kinds that are served, and the others once they are.
func (r *reconciler) watchAll(ctx context.Context, mgr manager.Manager, controller runtimecontroller.Controller) error {
	for _, kind := range machine.Watched {
		served, err := r.client.Serves(ctx, kind)
		switch {
		case err != nil:
		case served:
			// No reconcile starts before these are listed.
			err = r.watch(ctx, mgr, controller, kind)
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
	var object client.Object = blank(kind)
	if err := r.store.watch(ctx, kind); err != nil {
		return err
	}
	onResync := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		if e.ObjectOld.GetResourceVersion() != e.ObjectNew.GetResourceVersion() {
			return true
		}
		r.settled.Delete(client.ObjectKeyFromObject(e.ObjectNew))
		return kind == kube.Hardware
	}}
	events := handler.EnqueueRequestsFromMapFunc(r.concerned)
	if kind != kube.Hardware {
		events = stateFirst{events, r}
	}
	return controller.Watch(source.Kind(mgr.GetCache(), object, events, predicate.Predicate(onResync)))
}

// stateFirst puts a change in Tinkerbell ahead of a large change in Git.
type stateFirst struct {
	handler.EventHandler
	*reconciler
}

func (s stateFirst) Update(ctx context.Context, e event.UpdateEvent, q queue) {
	requests := append(s.concerned(ctx, e.ObjectOld), s.concerned(ctx, e.ObjectNew)...)
	q.(priorityqueue.PriorityQueue[reconcile.Request]).AddWithOpts(priorityqueue.AddOpts{Priority: new(1)}, requests...)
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
	log.Info("The CRD has appeared")
	for _, hardware := range r.store.hardware(r.namespace) {
		q.Add(reconcile.Request{NamespacedName: keyOf(hardware)})
	}
}

// concerned returns the machines that a change to an object may matter to.
func (r *reconciler) concerned(_ context.Context, changed client.Object) (requests []reconcile.Request) {
	object := changed.(*kube.Object)
	keys := r.waiting.wake(keyOf(object))
	if owner := machine.Controlled(object); owner != nil {
		keys = append(keys, types.NamespacedName{Namespace: object.Namespace, Name: owner.Name})
	}
	var related []*kube.Object
	switch object.Ref().Kind {
	case kube.Hardware:
		related = []*kube.Object{object}
	case tinkerbell.Hardware:
		related = append(r.store.duplicatesOf(object), object)
	case tinkerbell.Workflow:
		for _, target := range tinkerbell.Targets(object) {
			related = append(related, r.store.find(tinkerbell.Hardware, string(target))...)
		}
	case tinkerbell.BMC:
		if machine.Controlled(object) == nil {
			related = r.store.find(tinkerbell.Hardware, referrerOf(object.Ref()))
		}
	}
	for _, other := range related {
		keys = append(keys, keyOf(other))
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
