package fleet

import (
	"cmp"
	"context"
	"strings"

	"wrought.dev/wrought/internal/cli/version"
	"wrought.dev/wrought/internal/fleet/bundle"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
)

// job is one evaluation of the module: of a slice, or of the fleet's setup.
type job struct {
	Setup bool
	Input module.Input
}

// outcome is what one job gives, or all together.
type outcome[T any] struct {
	Findings   []module.Finding
	UniqueKeys []module.UniqueKey
	Objects    []T
}

// plan returns the jobs that a fleet takes, in the order of their objects.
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

	jobs := []job{{Setup: true, Input: input(in.Name, parts[0].Fleet.Slice(nil))}}
	for _, unused := range fleet.Unused(longestSlice) {
		jobs = append(jobs, job{Input: input(in.Name, unused)})
	}
	for _, part := range parts {
		for names := range cut(part.Machines) {
			jobs = append(jobs, job{Input: input(part.Name, part.Fleet.Slice(names))})
		}
	}
	return jobs, nil
}

// runAll runs the jobs on all cores, and joins their outcomes in order.
func runAll[T any](ctx context.Context, jobs []job, run func(job) (outcome[T], error)) (all outcome[T], err error) {
	outcomes := make([]outcome[T], len(jobs))
	err = parallel.Each(ctx, len(jobs), func(i int) (err error) {
		outcomes[i], err = run(jobs[i])
		return err
	})
	for _, o := range outcomes {
		all.Findings = append(all.Findings, o.Findings...)
		all.UniqueKeys = append(all.UniqueKeys, o.UniqueKeys...)
		all.Objects = append(all.Objects, o.Objects...)
	}
	return all, err
}

func evaluate[T any](store *cache.Cache, j job, convert func(module.Object) (T, error)) (outcome[T], error) {
	function := module.Fleet
	if j.Setup {
		function = module.Setup
	}
	result, err := function(store, j.Input)
	if err != nil {
		return outcome[T]{}, err
	}
	objects, err := result.Objects()
	converted := make([]T, len(objects))
	for i := 0; i < len(objects) && err == nil; i++ {
		converted[i], err = convert(objects[i])
	}
	return outcome[T]{result.Findings, result.UniqueKeys, converted}, err
}
