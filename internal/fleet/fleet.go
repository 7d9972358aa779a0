// Package fleet checks and renders a fleet of any size. It cuts the fleet into
// slices, has the module evaluate them on all cores, and then has it compare
// the unique keys of all slices. No rule about machines is written here.
package fleet

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/cli/manifest"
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
}

// unnamed is the instance of the commands that take no name.
var unnamed = Instance{Name: "fleet", Namespace: "default"}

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
	_, err := Render[struct{}](ctx, v, unnamed, nil)
	return err
}

// Render checks a fleet and returns its objects in the order to apply them, or
// else a finding.List. It calls convert on all cores, and keeps only what that
// returns. It removes the invalid fields from v.
func Render[T any](ctx context.Context, v *values.Values, in Instance, convert func(module.Object) (T, error)) ([]T, error) {
	return render(ctx, v, in, convert != nil, func(j job) (outcome[T], error) {
		return evaluate(v.Cache, j, convert)
	})
}

// Encode is Render for a caller that prints the objects. The cache keeps their
// text, since writing YAML would take most of a run that evaluates nothing.
func Encode(ctx context.Context, v *values.Values, in Instance, format manifest.Format) ([][]byte, error) {
	type cacheKey struct {
		Format string
		Job    job
	}
	return render(ctx, v, in, true, func(j job) (outcome[[]byte], error) {
		return cache.Do(v.Cache, cacheKey{format.Name, j}, func() (outcome[[]byte], error) {
			return evaluate(nil, j, format.Encode)
		})
	})
}

func render[T any](ctx context.Context, v *values.Values, in Instance, wantObjects bool, run func(job) (outcome[T], error)) ([]T, error) {
	if err := in.Validate(); err != nil {
		return nil, err
	}
	return parallel.OrAbandon(ctx, func() ([]T, error) {
		fleet, err := v.Validate(ctx)
		if err != nil {
			return nil, err
		}
		jobs, err := plan(fleet, in, wantObjects && !v.Partial && len(v.Damaged()) == 0)
		if err != nil {
			return nil, err
		}
		all, err := runAll(ctx, jobs, run)
		if err != nil {
			return nil, err
		}
		clashes, err := compare(ctx, all.UniqueKeys)
		if err != nil {
			return nil, err
		}
		if findings := v.Findings(moduleFindings(v, append(all.Findings, clashes...))); len(findings) > 0 {
			return nil, findings
		}
		return all.Objects, nil
	})
}
