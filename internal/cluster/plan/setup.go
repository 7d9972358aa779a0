package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

const (
	admissionGroup = "admissionregistration.k8s.io"
	rbacGroup      = "rbac.authorization.k8s.io"
	// setupPrefix starts the name of every object of templates/setup but the CRD.
	setupPrefix = "wrought-"
)

// policyKind returns the admission policy in the version that is served, or nil.
// The module does not render its alpha version.
func policyKind(ctx context.Context, client *kube.Client) (*kube.Kind, error) {
	kind, err := client.Find(ctx, admissionGroup, "MutatingAdmissionPolicy")
	if kind == nil || strings.Contains(kind.Version, "alpha") {
		return nil, err
	}
	return kind, err
}

// listSetup finds the fleet's objects that belong to no machine, as far as the
// user may see them. It leaves out the CRD, which is never pruned.
func listSetup(ctx context.Context, client *kube.Client, fleet machine.Fleet) ([]*kube.Object, error) {
	places := []kube.Ref{
		{Kind: kube.Kind{Version: "v1", Kind: "ServiceAccount"}, Namespace: fleet.Namespace},
		{Kind: tinkerbell.Template, Namespace: fleet.Namespace},
		{Kind: deployments, Namespace: fleet.Namespace},
		{Kind: kube.Kind{Group: rbacGroup, Version: "v1", Kind: "Role"}, Namespace: fleet.Namespace},
		{Kind: kube.Kind{Group: rbacGroup, Version: "v1", Kind: "RoleBinding"}, Namespace: fleet.Namespace},
		{Kind: kube.Kind{Group: rbacGroup, Version: "v1", Kind: "ClusterRole"}},
		{Kind: kube.Kind{Group: rbacGroup, Version: "v1", Kind: "ClusterRoleBinding"}},
		{Kind: kube.Kind{Group: admissionGroup, Version: "v1", Kind: "ValidatingAdmissionPolicy"}},
		{Kind: kube.Kind{Group: admissionGroup, Version: "v1", Kind: "ValidatingAdmissionPolicyBinding"}},
	}
	policy, err := policyKind(ctx, client)
	if err != nil {
		return nil, err
	}
	if policy != nil {
		binding := *policy
		binding.Kind += "Binding"
		places = append(places, kube.Ref{Kind: *policy}, kube.Ref{Kind: binding})
	}

	selector := fmt.Sprintf("%s=%s,%s=%s", machine.InstanceLabel, fleet.Name, machine.InstanceNamespaceLabel, fleet.Namespace)
	found := make([][]*kube.Object, len(places))
	group, ctx := errgroup.WithContext(ctx)
	for i, place := range places {
		group.Go(func() (err error) {
			found[i], err = client.List(ctx, place.Kind, place.Namespace, selector)
			if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
				return nil
			}
			return err
		})
	}
	err = group.Wait()
	return slices.DeleteFunc(slices.Concat(found...), func(o *kube.Object) bool { return !strings.HasPrefix(o.Name, setupPrefix) }), err
}

// readSetup reads the live twins of the rendered objects that belong to no machine.
func (o *observer) readSetup(ctx context.Context) error {
	for _, object := range o.rendered {
		ref := object.Ref()
		// The ConfigMap is a probe, which only Timoni needs.
		if slices.Contains(machine.Kinds, ref.Kind) || ref.Kind.Kind == "ConfigMap" {
			continue
		}
		if ref.Kind.Group == admissionGroup || ref.Kind == tinkerbell.Template {
			switch served, err := o.client.Serves(ctx, ref.Kind); {
			case err != nil:
				return err
			case !served && ref.Kind == tinkerbell.Template:
				return fmt.Errorf("the cluster has no CRD %s: install Tinkerbell first, or drop install from the values", ref.Kind)
			case !served:
				o.noteUnserved(ref.Kind.Kind)
				continue
			}
		}
		live, err := o.client.Get(ctx, ref)

		// Someone with rights in one namespace can still apply machines.
		dispensable := ref.Kind.Group == admissionGroup || ref.Kind == kube.CRD && o.live.Unlisted[kube.Hardware] == nil
		switch {
		case apierrors.IsForbidden(err) && dispensable:
			o.notes = append(o.notes, fmt.Sprintf("you may not read %s, so it is left as it is", ref))
			delete(o.live.Objects, ref)
		case err != nil:
			return cmp.Or(kube.MissingPermission(err), err)
		default:
			o.live.Add(live)
			o.setup = append(o.setup, object)
		}
	}
	return nil
}

func (p *Plan) setupTask(desired, live *kube.Object) (*Task, error) {
	ref := desired.Ref()
	task := &Task{Name: ref.String(), read: map[kube.Ref]*kube.Object{ref: live}}
	if ref.Kind == kube.CRD && live != nil {
		if why := newer(live, desired); why != "" {
			task.Notes = []string{fmt.Sprintf("the cluster's CRD is left as it is, since %s: upgrade wrought", why)}
			return task, nil
		}
		if owner := machine.FleetOf(live); owner.Name != "" && owner != p.Fleet {
			// All fleets of a cluster share the CRD. It stays with the first.
			shared := *desired
			shared.Labels = live.Labels
			desired = &shared
		}
	}
	_, err := p.edit(task, desired, live)
	return task, err
}
