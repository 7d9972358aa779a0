package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/version"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/tinkerbell"
)

// observer gathers the two sides of a plan: the rendered and the live objects.
type observer struct {
	Options
	client   *kube.Client
	values   *values.Values
	valid    *values.Fleet
	instance fleet.Instance

	rendered []*kube.Object
	// setup are the rendered objects that belong to no machine, and can be applied.
	setup []*kube.Object
	live  machine.Listing
	notes []string
}

func observe(ctx context.Context, client *kube.Client, v *values.Values, options Options) (*observer, error) {
	o := &observer{Options: options, client: client, values: v}
	o.instance = fleet.Instance{Name: o.Fleet.Name, Namespace: o.Fleet.Namespace}
	if err := o.instance.Validate(); err != nil {
		return nil, err
	}
	var err error
	if o.valid, err = v.Validate(ctx); err != nil {
		return nil, err
	}
	if err := o.fitCluster(ctx); err != nil {
		// Mistakes in the values do not wait for a cluster.
		if findings := fleet.Vet(ctx, v); findings != nil {
			return nil, findings
		}
		return nil, err
	}

	listCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	listed := make(chan error, 1)
	go func() { listed <- o.list(listCtx) }()
	if err := o.render(ctx); err != nil {
		return nil, err
	}
	if err := <-listed; err != nil {
		return nil, err
	}

	if bundled, exists := o.liveLayout(); o.Bundle == nil && exists && bundled != o.instance.Bundle {
		o.instance.Bundle = bundled
		if err := o.render(ctx); err != nil {
			return nil, err
		}
	}
	if err := o.checkKinds(); err != nil {
		return nil, err
	}
	return o, o.readSetup(ctx)
}

// fitCluster asks the few things that rendering depends on.
func (o *observer) fitCluster(ctx context.Context) (err error) {
	if o.instance.KubeVersion, err = o.client.Version(ctx); err != nil {
		return err
	}
	kind := kube.Hardware
	if o.valid.Output == "tinkerbell" {
		kind = tinkerbell.Hardware
		o.fitAdmissionPolicy()
	}

	// One machine hints at the layout, so that rendering need not wait for the list.
	if names := o.valid.MachineNames(); o.Bundle == nil && len(names) > 0 {
		sample, _ := o.client.Get(ctx, kind.In(o.Fleet.Namespace, string(names[0])))
		o.instance.Bundle = sample != nil && sample.Labels[machine.BundleLabel] == o.Fleet.Name
	}
	if o.Bundle != nil {
		o.instance.Bundle = *o.Bundle
	}
	return nil
}

// fitAdmissionPolicy leaves the policies out where the module would refuse to render them.
func (o *observer) fitAdmissionPolicy() {
	running, err := version.ParseGeneric(o.instance.KubeVersion)
	if err == nil && running.LessThan(version.MajorMinor(1, 34)) && (o.valid.AdmissionPolicy == nil || *o.valid.AdmissionPolicy) {
		o.valid.DisableAdmissionPolicy()
		o.noteUnserved("MutatingAdmissionPolicy")
	}
}

func (o *observer) noteUnserved(kind string) {
	if kind == "MutatingAdmissionPolicy" {
		o.notes = append(o.notes, "the cluster serves no MutatingAdmissionPolicy, so it is left out: wrought apply keeps state without it, timoni apply does not")
	}
}

func (o *observer) render(ctx context.Context) (err error) {
	o.rendered, err = fleet.Render(ctx, o.values, o.instance, kube.FromContent)
	return err
}

func (o *observer) list(ctx context.Context) error {
	var leftovers []*kube.Object
	partial := make([]bool, len(machine.Watched))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return o.client.CheckNamespace(ctx, o.Fleet.Namespace) })
	group.Go(func() (err error) {
		leftovers, err = listSetup(ctx, o.client, o.Fleet)
		return err
	})
	group.Go(func() (err error) {
		o.live, err = machine.List(ctx, func(ctx context.Context, kind kube.Kind) ([]*kube.Object, error) {
			objects, all, err := o.client.ListReadable(ctx, kind, o.Fleet.Namespace)
			partial[slices.Index(machine.Watched, kind)] = err == nil && !all
			return objects, err
		})
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	o.live.Add(leftovers...)
	if slices.Contains(partial, true) {
		o.notes = append(o.notes, "clashes and Workflows were looked for only in the namespaces that you may read")
	}
	return nil
}

// liveLayout reports whether most of the fleet's live objects are a bundle's.
func (o *observer) liveLayout() (bundled, exists bool) {
	counts := map[bool]int{}
	for _, object := range o.live.Objects {
		if machine.FleetOf(object) == o.Fleet {
			counts[object.Labels[machine.BundleLabel] != ""]++
		}
	}
	return counts[true] > counts[false], len(counts) > 0
}

// checkKinds fails if a kind that the fleet needs cannot be listed.
func (o *observer) checkKinds() error {
	rendered := map[kube.Kind]bool{}
	for _, object := range o.rendered {
		rendered[object.Ref().Kind] = true
	}
	for _, kind := range machine.Kinds {
		switch refusal := o.live.Unlisted[kind]; {
		case refusal == nil:
		case apierrors.IsForbidden(refusal) && rendered[kind]:
			return cmp.Or(kube.MissingPermission(refusal), refusal)
		case apierrors.IsForbidden(refusal):
			o.notes = append(o.notes, fmt.Sprintf("you may not list %s, so it was not checked for claims and clashes", kind))
		case !rendered[kind]:
		case kind != kube.Hardware:
			return fmt.Errorf("the cluster has no CRD %s: install Tinkerbell first", kind)
		case !rendered[kube.CRD]:
			return fmt.Errorf("the cluster has no CRD %s: install it, or drop installCRD: false from the values", kind)
		}
	}
	return nil
}
