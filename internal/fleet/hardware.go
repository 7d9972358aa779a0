package fleet

import (
	"context"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

// Hardware is Render for the machines alone, as Wrought's Hardware whatever the
// values' output. What no machine uses is not evaluated.
func Hardware[T any](ctx context.Context, v *values.Values, convert func(module.Object) (T, error)) ([]T, error) {
	return render(ctx, v, unnamed, true, func(j job) (outcome[T], error) {
		if j.Input.Values[values.Machines] == nil {
			return outcome[T]{}, nil
		}
		delete(j.Input.Values, "output")
		return evaluate(v.Cache, j, convert)
	})
}
