package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"wrought.dev/wrought/internal/fleet/diff"
	"wrought.dev/wrought/internal/fleet/values"
)

func newDiffCommand() *cobra.Command {
	var (
		source           valuesFlag
		revision, output string
		basePaths        []string
		exitCode         bool
	)
	cmd := &cobra.Command{
		Use:   "diff -f PATH... --base REF | --base-values PATH...",
		Short: "Show what an edit does to the machines, and what of it is guarded",
		Example: `  wrought diff -f fleet/ --base HEAD
  wrought diff -f fleet/ --base origin/main -o markdown
  wrought diff -f fleet/ -f staging.yaml --base-values fleet/`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if slices.Contains(source.paths, values.Stdin) && slices.Contains(basePaths, values.Stdin) {
				return errors.New("- is given twice, and stdin can be read only once")
			}
			var (
				base    *values.Values
				reading errgroup.Group
			)
			reading.Go(func() (err error) {
				if basePaths != nil {
					base, err = values.ReadCached(cacheOf(cmd), basePaths, cmd.InOrStdin())
				} else {
					base, err = diff.ReadRevision(cmd.Context(), cacheOf(cmd), revision, source.paths)
				}
				return err
			})
			head, err := source.read(cmd)
			if err := cmp.Or(err, reading.Wait()); err != nil {
				return err
			}
			report, err := diff.Between(cmd.Context(), base, head)
			if err != nil {
				return err
			}
			if output == "markdown" {
				err = report.WriteMarkdown(cmd.OutOrStdout())
			} else {
				err = show(cmd, output, report)
			}
			if err == nil && exitCode && report.HasChanges() {
				return changesStatus
			}
			return err
		},
	}
	source.addTo(cmd)
	addOutputFlag(cmd, &output, "text", "markdown", "json")
	cmd.Flags().StringVar(&revision, "base", "", "compare with the same paths in the Git revision `REF`")
	cmd.Flags().StringArrayVar(&basePaths, "base-values", nil, "compare with the values at `PATH`, which is read as -f is")
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit with status 2 if there are changes")
	cmd.MarkFlagsOneRequired("base", "base-values")
	cmd.MarkFlagsMutuallyExclusive("base", "base-values")
	return cmd
}
