package tinkerbell

import (
	"context"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/fleet/parallel"
)

// mappedAtOnce balances the cost of an evaluation against CUE's quadratic structs.
const mappedAtOnce = 32

// MapAll is Map for any number of machines, on all cores.
func MapAll(ctx context.Context, hardware []*kube.Object) ([]Mapped, error) {
	chunks := slices.Collect(slices.Chunk(hardware, mappedAtOnce))
	mapped := make([][]Mapped, len(chunks))
	err := parallel.Each(ctx, len(chunks), func(i int) (err error) {
		mapped[i], err = Map(chunks[i]...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(mapped...), nil
}
