package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// checkTinkerbell fails if the cluster's Tinkerbell lacks a field that would be written.
func (p *Plan) checkTinkerbell(ctx context.Context, client *kube.Client) (err error) {
	schemas, lacking := map[kube.Kind]*kube.Schema{}, map[string]bool{}
	for _, task := range p.Machines {
		for _, edit := range task.Edits {
			ref := edit.After.Ref()
			if ref.Kind == kube.Hardware {
				continue
			}
			if _, asked := schemas[ref.Kind]; !asked {
				if schemas[ref.Kind], err = client.Schema(ctx, ref.Kind); err != nil {
					return err
				}
			}
			schemas[ref.Kind].Undeclared(ref.Kind.Kind, map[string]any{"spec": write.DecodeTree(p.desired[ref].Spec)}, func(path string) { lacking[path] = true })
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return fmt.Errorf("the cluster's Tinkerbell is too old, since its CRDs lack %s: upgrade it (%s is the oldest release that works), or do without the values that need those fields",
		term.Some(slices.Sorted(maps.Keys(lacking)), namesShown), tinkerbell.OldestRelease)
}

// flagUnserved flags the fleet if it leaves Tinkerbell's objects to a controller that
// is not there: its edits would no longer reach Tinkerbell.
func (p *Plan) flagUnserved(ctx context.Context, client *kube.Client, live machine.Objects) error {
	var abandoned []string
	for _, task := range p.Machines {
		left := task.read[tinkerbell.Hardware.In(p.Fleet.Namespace, task.Name)]
		if task.after.Hardware != nil && len(task.Edits) > 0 && p.leftBehind(left) {
			abandoned = append(abandoned, task.Name)
		}
	}
	if len(abandoned) == 0 {
		return nil
	}
	if served, err := p.controllerServes(ctx, client, live); served || err != nil {
		return err
	}
	p.Flags = append(p.Flags, Flag{Kind: NoController, Name: p.Fleet.Name, Allowed: p.AllowTakeover, Message: fmt.Sprintf(
		"the values lack output: tinkerbell and no controller was found, so no edit would reach Tinkerbell's objects for %s", term.Some(abandoned, namesShown))})
	return nil
}

var (
	deployments = kube.Kind{Group: "apps", Version: "v1", Kind: "Deployment"}
	leases      = kube.Kind{Group: "coordination.k8s.io", Version: "v1", Kind: "Lease"}
)

// controllerServes looks for the controller's work in the namespace, and then for its
// Deployment or its Lease.
func (p *Plan) controllerServes(ctx context.Context, client *kube.Client, live machine.Objects) (bool, error) {
	runs := func(object *kube.Object) bool {
		spec := kube.Decode[struct {
			Replicas       int
			HolderIdentity string
			RenewTime      time.Time
		}](object.Spec)
		return object.Name == string(write.Controller) &&
			(spec.Replicas > 0 || spec.HolderIdentity != "" && time.Since(spec.RenewTime) < time.Minute)
	}
	if ours := p.desired[deployments.In(p.Fleet.Namespace, string(write.Controller))]; ours != nil {
		return runs(ours), nil
	}
	for ref, object := range live {
		if ref.Namespace == p.Fleet.Namespace && machine.Controlled(object) != nil {
			return true, nil
		}
	}
	for _, kind := range []kube.Kind{deployments, leases} {
		objects, _, err := client.ListReadable(ctx, kind, p.Fleet.Namespace)
		if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
			return false, err
		}
		if slices.ContainsFunc(objects, runs) {
			return true, nil
		}
	}
	return false, nil
}
