// Command cuegen turns kubebuilder packages or CRDs into CUE definitions, CRDs,
// JSON Schemas and a field reference.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/version"
	"wrought.dev/wrought/internal/cuegen"
)

func main() {
	// A run is short, and most of what it allocates stays in use.
	debug.SetGCPercent(800)
	if err := newCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	var options cuegen.Options
	var compare cuegen.CompareOptions
	command := &cobra.Command{
		Use:   "cuegen [-o DIR] [--check | --compat OLD] PACKAGE... | CRD.yaml... | DIRECTORY... | -",
		Short: "Generate CUE that agrees with the Kubernetes API server",
		Long: `cuegen reads kubebuilder Go packages, or CRD files, and writes into DIR:

  cue/GROUP/VERSION/          closed CUE definitions, with defaults and CEL rules
  crd/                        each CRD as YAML and as a CUE value
  jsonschema/GROUP/VERSION/   a JSON Schema for each kind
  reference/                  a field reference in Markdown

It refuses a CRD that the API server would refuse, and lists the CEL rules that
only the server can check. It deletes only files that it wrote.

With --compat it writes nothing, and fails on each change that refuses or loses
what an earlier release of the API took.

For shell completion, see cuegen completion --help.`,
		Example: `  # From Go types, as in a //go:generate line
  cuegen -o gen ./api/...

  # From CRDs, when the source is not at hand
  cuegen -o gen crds/
  kubectl get crd widgets.example.com -o yaml | cuegen -o gen -

  # In CI: fail if gen is out of date
  cuegen -o gen --check ./api/...

  # In CI: fail if a change breaks what users have stored
  cuegen --compat released/ --acknowledged breaks.txt ./api/...

  # Then check manifests with the stock cue
  cue vet -c -d '#Widget' ./gen/cue/example.com/v1 widget.yaml`,
		Version:               version.String(),
		Args:                  cobra.MinimumNArgs(1),
		DisableFlagsInUseLine: true,
		SilenceErrors:         true,
		RunE: func(command *cobra.Command, inputs []string) error {
			command.SilenceUsage = true
			options.Stdin = command.InOrStdin()
			if len(compare.Old) > 0 {
				return cuegen.Compare(command.Context(), inputs, options, compare, command.OutOrStdout(), command.ErrOrStderr())
			}
			if compare.Acknowledged != "" || compare.Strict || compare.JSON {
				return errors.New("--acknowledged, --strict and --json need --compat")
			}
			return cuegen.Run(command.Context(), inputs, options, command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.Dir, "output", "o", "gen", "write into `DIR`")
	flags.BoolVar(&options.Check, "check", false, "write nothing; name the changed, missing and surplus files, and fail if there are any")
	flags.BoolVar(&options.EmbeddedObjectMeta, "embedded-object-meta", false, "keep the name, labels and annotations of nested metadata, like controller-gen's generateEmbeddedObjectMeta")
	flags.StringArrayVar(&compare.Old, "compat", nil, "write nothing; compare with the release in `OLD`: a CRD file, a directory of them, an earlier output directory, or -; can be repeated")
	flags.StringVar(&compare.Acknowledged, "acknowledged", "", "with --compat, pass the changes that `FILE` lists")
	flags.BoolVar(&compare.Strict, "strict", false, "with --compat, also fail on what may surprise a client, such as a new enum value")
	flags.BoolVar(&compare.JSON, "json", false, "with --compat, print the changes to stdout as JSON")
	command.MarkFlagsMutuallyExclusive("check", "compat")
	cobra.CheckErr(command.MarkFlagDirname("output"))
	return command
}
