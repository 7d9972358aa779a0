package controller

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/schemas"
)

// Why a machine is not synced.
const (
	reasonMissing  = "TinkerbellMissing"
	reasonTooOld   = "TinkerbellTooOld"
	reasonInvalid  = "InvalidSpec"
	reasonTaken    = "NameTaken"
	reasonConflict = "Conflict"
	reasonRefused  = "Refused"
)

const (
	// afterConflict backs up the event of the write that won.
	afterConflict = time.Second
	// whileUnsynced backs up the event that ends a wait.
	whileUnsynced = 30 * time.Second
)

type reconciler struct {
	client    *kube.Client
	store     *store
	events    events.EventRecorder
	namespace string

	mapper       mapper
	reservations reservations
	waiting      waiting
	// settled has the fingerprint of each machine that was last found in sync. It
	// spares the mapping on the echo of each write.
	settled sync.Map
}

func newReconciler(client *kube.Client, store *store, events events.EventRecorder, namespace string) *reconciler {
	r := &reconciler{client: client, store: store, events: events, namespace: namespace}
	r.mapper.requests = make(chan request)
	r.waiting.on = map[types.NamespacedName]sets.Set[types.NamespacedName]{}
	r.reservations = reservations{store: store, waiting: &r.waiting, reserved: map[types.NamespacedName][]identity.Key{}}
	return r
}

// reconciliation is one run of Reconcile. Its objects are the latest that it has read or written.
type reconciliation struct {
	*reconciler
	machine.Machine
	written []*kube.Object
}

// unsynced is the error of a machine that has to wait, or to be mended in Git.
type unsynced struct {
	reason, message string
}

func (u unsynced) Error() string { return u.message }

// Reconcile brings one machine's Tinkerbell objects and status up to date.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	hardware := r.store.get(kube.Hardware.In(request.Namespace, request.Name))
	if hardware == nil {
		r.settled.Delete(request.NamespacedName)
		return reconcile.Result{}, nil
	}
	p := &reconciliation{reconciler: r, Machine: r.store.machine(hardware)}
	defer r.reservations.release(request.NamespacedName)
	r.mapper.running.Add(1)
	defer r.mapper.running.Add(-1)

	result, err := p.run(ctx)
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		result, err = reconcile.Result{RequeueAfter: afterConflict}, nil
	}
	if err = errors.Join(err, r.store.await(ctx, p.written)); err != nil && ctx.Err() == nil {
		return reconcile.Result{}, write.Censor(err, p.Objects()...)
	}
	return result, nil
}

func (p *reconciliation) run(ctx context.Context) (result reconcile.Result, err error) {
	if err := p.dropOwnerReferences(ctx); err != nil {
		return result, err
	}
	if p.Hardware.DeletionTimestamp != nil {
		return reconcile.Result{RequeueAfter: whileUnsynced}, p.retire(ctx)
	}
	synced, err := machine.InSync, p.syncOverDiscovered(ctx)
	if why, ok := errors.AsType[unsynced](err); ok {
		synced, result.RequeueAfter = machine.Condition(schemas.ConditionSynced, metav1.ConditionFalse, why.reason, why.message), whileUnsynced
		err = p.keepDisarmed(ctx)
	}
	if err != nil {
		return result, err
	}
	if due := p.BMCHealth().ReportDue; due > 0 && result.RequeueAfter == 0 {
		result.RequeueAfter = due
	}
	return result, p.report(ctx, synced)
}

// wrote notes the outcome of a write, and puts it in place of what was read.
func (p *reconciliation) wrote(place **kube.Object) func(*kube.Object, error) error {
	return func(object *kube.Object, err error) error {
		if err == nil {
			*place, p.written = object, append(p.written, object)
		}
		return err
	}
}

// owns reports whether the controller keeps an object, or nil, for this machine.
func (p *reconciliation) owns(object *kube.Object) bool {
	return object != nil && machine.Controlled(object) != nil && machine.Controlled(object).UID == p.Hardware.UID
}
