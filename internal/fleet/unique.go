package fleet

import (
	"context"
	"slices"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/parallel"
)

// keysAtOnce keeps CUE's lists, whose lookups are linear, short.
const keysAtOnce = 500

// compare has the module judge the unique keys that occur more than once in the fleet.
func compare(ctx context.Context, keys []module.UniqueKey) ([]module.Finding, error) {
	count := make(map[string]int, len(keys))
	for _, unique := range keys {
		count[unique.Key]++
	}
	keys = slices.DeleteFunc(keys, func(unique module.UniqueKey) bool { return count[unique.Key] == 1 })
	slices.SortFunc(keys, module.UniqueKey.Compare)

	found := make([][]module.Finding, (len(keys)+keysAtOnce-1)/keysAtOnce)
	err := parallel.Each(ctx, len(found), func(i int) (err error) {
		// Runs overlap by one, so that each key meets the one before it.
		found[i], err = module.Clashes(keys[i*keysAtOnce : min((i+1)*keysAtOnce+1, len(keys))])
		return err
	})
	return slices.Concat(found...), err
}
