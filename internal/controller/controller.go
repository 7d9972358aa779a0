// Package controller keeps Tinkerbell's objects for each Wrought Hardware, and
// reports their state in its status. It never writes a Wrought spec.
//
// A reconcile maps the Hardware with the module's CUE, has the guard judge the change,
// reserves the machine's MACs and addresses, writes, and derives the status. It ends
// only when the cache has its writes, so the next one never acts on older objects.
package controller

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	runtimecontroller "sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/write"
)

const (
	name = string(write.Controller)
	// workers keep the server busy. With more, a change of state would wait longer behind them.
	workers = 32
)

// Options say how to run the controller.
type Options struct {
	// Namespace limits the Hardware that is synced. Clashes are looked for in all.
	Namespace string
	// LeaderElect makes replicas take turns, by a Lease in LeaseNamespace.
	LeaderElect    bool
	LeaseNamespace string
	// MetricsAddress and ProbeAddress are where to listen, or "0" for nowhere.
	MetricsAddress, ProbeAddress string
	// Resync is how often every machine is checked although nothing changed.
	Resync time.Duration
	Log    slog.Handler
}

// Run runs the controller until ctx ends.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	log := logr.FromSlogHandler(options.Log)
	ctrllog.SetLogger(log)
	klog.SetLogger(log)

	client, err := kube.New(config)
	if err != nil {
		return err
	}
	if served, err := client.Serves(ctx, kube.Hardware); err != nil {
		return err
	} else if !served {
		return fmt.Errorf("the cluster has no CRD %s: apply a fleet first", kube.Hardware)
	}

	mgr, err := manager.New(config, manager.Options{
		Cache:                         cacheOptions(options.Resync),
		Metrics:                       metricsserver.Options{BindAddress: options.MetricsAddress},
		HealthProbeBindAddress:        options.ProbeAddress,
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              name,
		LeaderElectionNamespace:       options.LeaseNamespace,
		LeaderElectionReleaseOnCancel: true,
	})
	if err != nil {
		return err
	}

	r := newReconciler(client, &store{cache: mgr.GetCache()}, mgr.GetEventRecorder(name), options.Namespace)
	controller, err := runtimecontroller.New("hardware", mgr, runtimecontroller.Options{
		Reconciler:              r,
		MaxConcurrentReconciles: workers,
		UsePriorityQueue:        new(true),
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, 30*time.Second),
	})
	if err != nil {
		return err
	}
	if err := mgr.Add(&r.mapper); err != nil {
		return err
	}
	if err := r.watchAll(ctx, mgr, controller); err != nil {
		return err
	}
	if err := metrics.Registry.Register(machineCounter{r}); err != nil {
		return err
	}
	if err := mgr.AddHealthzCheck("ping", healthz.Ping); err != nil {
		return err
	}
	if err := mgr.AddReadyzCheck("cache", r.store.checkFilled); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
