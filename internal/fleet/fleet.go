// Package fleet checks and renders a fleet of any size. It cuts the fleet into
// slices, has the module evaluate them on all cores, and then has it compare
// the unique keys of all slices. No rule about machines is written here.
package fleet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/cli/version"
	"wrought.dev/wrought/internal/fleet/bundle"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/validate"
	"wrought.dev/wrought/internal/fleet/values"
)

// OfflineKubeVersion is what Timoni assumes without a cluster.
const OfflineKubeVersion = "1.36.3"

// Instance says what a fleet is rendered as.
type Instance struct {
	Name      string
	Namespace string
	// KubeVersion is the cluster's version: OfflineKubeVersion by default.
	KubeVersion string
	// Bundle renders the objects of the bundle Name, not of one instance.
	Bundle bool
	// Cache spares the evaluation of the slices that have not changed. It may be nil.
	Cache *cache.Cache
}

// Validate refuses the names that Timoni or Kubernetes would.
func (in Instance) Validate() error {
	if len(in.Name) > validation.LabelValueMaxLength || validation.IsDNS1123Subdomain(in.Name) != nil {
		return fmt.Errorf("the name %q is not up to 63 lower-case letters, digits, dashes and dots", in.Name)
	}
	if validation.IsDNS1123Label(in.Namespace) != nil {
		return fmt.Errorf("the namespace %q is not up to 63 lower-case letters, digits and dashes", in.Namespace)
	}
	return nil
}

// Prepare starts the work that every fleet takes, so that it overlaps with reading one.
func Prepare() {
	go validate.Prepare()
	go module.Prepare()
}

// Vet checks a fleet. Its mistakes are returned as a finding.List.
func Vet(ctx context.Context, v *values.Values) error {
	_, err := Render[struct{}](ctx, v, Instance{Name: "fleet", Namespace: "default"}, nil)
	return err
}

// Render checks a fleet and returns its objects in the order to apply them, or
// else a finding.List. It calls convert on all cores, and keeps only what that
// returns. It removes the invalid fields from v.
func Render[T any](ctx context.Context, v *values.Values, in Instance, convert func(module.Object) (T, error)) ([]T, error) {
	if err := in.Validate(); err != nil {
		return nil, err
	}
	return parallel.OrAbandon(ctx, func() ([]T, error) { return render(ctx, v, in, convert) })
}

func render[T any](ctx context.Context, v *values.Values, in Instance, convert func(module.Object) (T, error)) ([]T, error) {
	fleet, err := v.Validate(ctx)
	if err != nil {
		return nil, err
	}
	valid := len(v.Damaged()) == 0
	jobs, err := plan(fleet, in, convert != nil && valid)
	if err != nil {
		return nil, err
	}

	var (
		converted = make([][]T, len(jobs))
		found     = make([][]module.Finding, len(jobs))
		keys      = make([][]module.UniqueKey, len(jobs))
		failed    atomic.Bool
	)
	failed.Store(!valid || v.Partial)
	err = parallel.Each(ctx, len(jobs), func(i int) error {
		result, err := jobs[i]()
		if err != nil {
			return err
		}
		found[i], keys[i] = result.Findings, result.UniqueKeys
		if len(result.Findings) > 0 {
			failed.Store(true)
		}
		if convert != nil && !failed.Load() {
			converted[i], err = convertAll(result, convert)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	clashes, err := compare(ctx, slices.Concat(keys...))
	if err != nil {
		return nil, err
	}

	if findings := v.Findings(moduleFindings(v, slices.Concat(append(found, clashes)...))); len(findings) > 0 {
		return nil, findings
	}
	return slices.Concat(converted...), nil
}

type job func() (module.Result, error)

// plan returns the evaluations that a fleet takes, in the order of their objects.
func plan(fleet *values.Fleet, in Instance, render bool) ([]job, error) {
	parts := []bundle.Instance{{Name: in.Name, Fleet: fleet, Machines: fleet.MachineNames()}}
	if in.Bundle {
		var err error
		if parts, err = bundle.Split(in.Name, fleet); err != nil {
			return nil, err
		}
	}
	input := func(name string, tree values.Tree) module.Input {
		return module.Input{
			Name: name, Namespace: in.Namespace, Values: tree, Render: render,
			Version: version.Module(), KubeVersion: strings.TrimPrefix(cmp.Or(in.KubeVersion, OfflineKubeVersion), "v"),
		}
	}

	setup := input(in.Name, parts[0].Fleet.Slice(nil))
	jobs := []job{func() (module.Result, error) { return module.Setup(in.Cache, setup) }}
	add := func(name string, slice values.Tree) {
		jobs = append(jobs, func() (module.Result, error) { return module.Fleet(in.Cache, input(name, slice)) })
	}
	for _, unused := range fleet.Unused(longestSlice) {
		add(in.Name, unused)
	}
	for _, part := range parts {
		for names := range cut(part.Machines) {
			add(part.Name, part.Fleet.Slice(names))
		}
	}
	return jobs, nil
}

func convertAll[T any](result module.Result, convert func(module.Object) (T, error)) ([]T, error) {
	objects, err := result.Objects()
	if err != nil {
		return nil, err
	}
	converted := make([]T, len(objects))
	for i, object := range objects {
		if converted[i], err = convert(object); err != nil {
			return nil, err
		}
	}
	return converted, nil
}
