package parallel

import "context"

// OrAbandon returns what work does, or else ctx's error as soon as ctx ends. It
// is for work that cannot be stopped, such as reading stdin or evaluating CUE,
// and that changes nothing outside the process.
func OrAbandon[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var (
		result, nothing T
		done            = make(chan error, 1)
	)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}
