package cuegen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"wrought.dev/wrought/internal/cuegen/gosource"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/cuegen/outdir"
)

// Options describe one run.
type Options struct {
	gosource.Options
	// Dir is the output directory.
	Dir string
	// Check compares Dir with what would be written, and changes nothing.
	Check bool
	// Stdin is read for the input "-".
	Stdin io.Reader
}

// Run generates from the inputs, and tells messages what the user should know.
func Run(ctx context.Context, inputs []string, options Options, messages io.Writer) error {
	output, err := Generate(ctx, inputs, options)
	if err != nil {
		return err
	}
	printEach(messages, output.Notes)
	if !options.Check {
		return outdir.Write(options.Dir, output.Files)
	}

	differences, err := outdir.Compare(options.Dir, output.Files)
	for _, d := range differences {
		name := filepath.Join(options.Dir, filepath.FromSlash(d.Name))
		if d.State == outdir.Foreign {
			fmt.Fprintf(messages, "not from cuegen, left alone: %s\n", name)
			continue
		}
		fmt.Fprintf(messages, "%s: %s\n", d.State, name)
		err = errors.New(options.Dir + " is out of date: run cuegen without --check")
	}
	return err
}

func printEach(messages io.Writer, notes model.Findings) {
	for _, note := range notes {
		fmt.Fprintln(messages, note)
	}
}
