// Package apply carries out a plan, several machines at a time.
package apply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/plan"
)

// Run applies a plan unless it is flagged. It shows a progress bar if w is a
// terminal, and then tells what was done. Any failure is an error.
func Run(ctx context.Context, client *kube.Client, p *plan.Plan, w io.Writer) error {
	if err := p.Refusal(); err != nil {
		return err
	}
	writes := 0
	for _, task := range p.Tasks() {
		writes += task.Writes()
	}
	bar := progressbar.NewOptions(max(writes, 1),
		progressbar.OptionSetWriter(w), progressbar.OptionSetVisibility(term.IsTerminal(w) && writes > 0),
		progressbar.OptionSetDescription("applying"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop.
	result, err := execute(ctx, client, p, func(objects int) { _ = bar.Add(objects) })
	_ = bar.Finish()

	out := term.NewWriter(w)
	for _, failure := range result.Failures {
		out.Line(term.Red, "%s: %v", failure.Name, failure.Err)
	}
	if writes > 0 {
		out.Line(term.Plain, "%d created, %d changed, %d deleted", result.Created, result.Changed, result.Deleted)
	}
	switch {
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; apply again to finish")
	case errors.Is(err, kube.ErrUnreachable):
		err = fmt.Errorf("%w; apply again to finish", err)
	case err == nil && len(result.Failures) > 0:
		err = fmt.Errorf("%d failed; all else is applied", len(result.Failures))
	}
	return errors.Join(err, out.Flush())
}
