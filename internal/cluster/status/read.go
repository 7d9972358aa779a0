// Package status shows fleets as a tree of who owns what: fleet, pool,
// machine, and under a machine its Tinkerbell Hardware, its BMC and its claimant.
//
// [Read] builds the whole tree. Folding healthy siblings is a matter of
// printing, and JSON always has every machine.
package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Query picks machines. An empty field picks all.
type Query struct {
	Namespace, Selector string
	// Names are a fleet's, or machines', or a fleet's and then those of machines in it.
	Names []string
}

// Tree is the fleets that a query found.
type Tree struct {
	Fleets []*Node `json:"fleets"`
	// Expand prints every machine, and folds none.
	Expand bool `json:"-"`
	// Width is how many columns a line may take, or 0 for any number.
	Width int `json:"-"`
}

// Read lists the cluster and builds the tree.
func Read(ctx context.Context, client *kube.Client, query Query) (Tree, error) {
	selector, err := labels.Parse(query.Selector)
	if err != nil {
		return Tree{}, fmt.Errorf("the selector %q: %w", query.Selector, err)
	}
	listing, err := machine.List(ctx, func(ctx context.Context, kind kube.Kind) ([]*kube.Object, error) {
		// A Workflow or a second holder of a MAC may be in any namespace.
		if query.Namespace != "" && (kind == tinkerbell.Hardware || kind == tinkerbell.Workflow) {
			objects, _, err := client.ListReadable(ctx, kind, query.Namespace)
			return objects, err
		}
		return client.List(ctx, kind, query.Namespace, "")
	})
	if err != nil {
		return Tree{}, err
	}
	if err := checkListing(listing); err != nil {
		return Tree{}, err
	}

	machines := slices.DeleteFunc(listing.Machines(), func(m machine.Machine) bool { return query.Namespace != "" && m.Namespace != query.Namespace })
	listing.FindDuplicates(machines)
	machines, byName, err := query.named(machines)
	if err != nil {
		return Tree{}, err
	}
	for i, m := range machines {
		if m.NameTaken() {
			machines[i].Tinkerbell, machines[i].BMC = nil, nil
		}
	}
	machines = slices.DeleteFunc(machines, func(m machine.Machine) bool { return !selector.Matches(m.Labels()) })
	return Tree{Fleets: build(machines, readClaimants(ctx, client, machines)), Expand: byName}, nil
}

// named keeps the machines that the names pick, and reports whether they name machines.
func (q Query) named(machines []machine.Machine) (picked []machine.Machine, byName bool, err error) {
	names, place, wanted := q.Names, cmp.Or(q.Namespace, "any namespace"), "fleet or machine"
	if len(names) > 0 {
		inFleet := slices.DeleteFunc(slices.Clone(machines), func(m machine.Machine) bool {
			return machine.FleetOf(m.Main()).Name != names[0] && m.Main().Labels[machine.InstanceLabel] != names[0]
		})
		if len(inFleet) > 0 {
			machines, names, place, wanted = inFleet, names[1:], "the fleet "+names[0], "machine"
		}
	}
	if len(names) == 0 {
		return machines, false, nil
	}
	known := sets.New[string]()
	for _, m := range machines {
		known.Insert(m.Name)
	}
	for _, name := range names {
		if !known.Has(name) {
			return nil, false, fmt.Errorf("there is no %s %s in %s%s", wanted, name, place, finding.Suggest(name, sets.List(known)))
		}
	}
	asked := sets.New(names...)
	return slices.DeleteFunc(machines, func(m machine.Machine) bool { return !asked.Has(m.Name) }), true, nil
}

// checkListing fails where the tree would be empty or wrong for want of a list.
func checkListing(listing machine.Listing) error {
	ours, theirs := listing.Unlisted[kube.Hardware], listing.Unlisted[tinkerbell.Hardware]
	refusals := []error{ours, theirs}
	if ours == nil || theirs == nil {
		refusals = nil
	}
	if theirs == nil {
		refusals = append(refusals, listing.Unlisted[tinkerbell.BMC], listing.Unlisted[tinkerbell.Workflow])
	}
	if at := slices.IndexFunc(refusals, apierrors.IsForbidden); at >= 0 {
		return cmp.Or(kube.MissingPermission(refusals[at]), refusals[at])
	}
	if ours != nil && theirs != nil {
		return fmt.Errorf("the cluster has neither the CRD %s nor %s: apply a fleet first", kube.Hardware, tinkerbell.Hardware)
	}
	return nil
}

// claimants are Cluster API's machines, by namespace and name.
type claimants map[[2]string]*kube.Object

// readClaimants finds what it can. A claimant may live in another cluster, and
// is then shown by its name alone.
func readClaimants(ctx context.Context, client *kube.Client, machines []machine.Machine) claimants {
	namespaces := map[string]bool{}
	for _, m := range machines {
		if claim := m.Claim(); claim != nil {
			namespaces[cmp.Or(claim.Namespace, m.Namespace)] = true
		}
	}
	if len(namespaces) == 0 {
		return nil
	}
	kind, err := client.Find(ctx, tinkerbell.Claimant.Group, tinkerbell.Claimant.Kind)
	if err != nil || kind == nil {
		return nil
	}
	found := claimants{}
	for namespace := range namespaces {
		objects, _ := client.List(ctx, *kind, namespace, "")
		for _, object := range objects {
			found[[2]string{namespace, object.Name}] = object
		}
	}
	return found
}
