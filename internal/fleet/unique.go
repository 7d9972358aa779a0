package fleet

import (
	"context"
	"slices"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/parallel"
)

// keysAtOnce keeps CUE's lists, whose lookups are linear, short.
const keysAtOnce = 500

// compare has the module judge the claims that have a rival in any slice.
func compare(ctx context.Context, claims []string) ([]module.Finding, error) {
	rivals := make(map[string]int, len(claims))
	for _, claim := range claims {
		rivals[module.Claimed(claim)]++
	}
	claims = slices.DeleteFunc(claims, func(claim string) bool { return rivals[module.Claimed(claim)] == 1 })
	slices.Sort(claims)

	found := make([][]module.Finding, (len(claims)+keysAtOnce-1)/keysAtOnce)
	err := parallel.Each(ctx, len(found), func(i int) (err error) {
		// Runs overlap by one, so that each claim meets the one before it.
		found[i], err = module.Clashes(claims[i*keysAtOnce : min((i+1)*keysAtOnce+1, len(claims))])
		return err
	})
	return slices.Concat(found...), err
}
