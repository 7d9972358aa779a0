// Command cuegen turns kubebuilder packages or CRDs into CUE definitions, CRDs,
// JSON Schemas and a field reference.
package main

import (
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
	command := &cobra.Command{
		Use:   "cuegen [-o DIR] [--check] PACKAGE... | CRD.yaml...",
		Short: "Generate CUE that agrees with the Kubernetes API server",
		Long: `cuegen reads kubebuilder Go packages, or CRD files, and writes into DIR:

  cue/GROUP/VERSION/          closed CUE definitions, with defaults and CEL rules
  crd/                        each CRD as YAML and as a CUE value
  jsonschema/GROUP/VERSION/   a JSON Schema for each kind
  reference/                  a field reference in Markdown

It refuses a CRD that the API server would refuse, and lists the CEL rules that
only the server can check. It deletes only files that it wrote.

For shell completion, see cuegen completion --help.`,
		Example: `  # From Go types, as in a //go:generate line
  cuegen -o gen ./api/...

  # From CRDs, when the source is not at hand
  cuegen -o gen crds/*.yaml

  # In CI: fail if gen is out of date
  cuegen -o gen --check ./api/...

  # Then check manifests with the stock cue
  cue vet -c -d '#Widget' ./gen/cue/example.com/v1 widget.yaml`,
		Version:               version.String(),
		Args:                  cobra.MinimumNArgs(1),
		DisableFlagsInUseLine: true,
		SilenceErrors:         true,
		RunE: func(command *cobra.Command, inputs []string) error {
			command.SilenceUsage = true
			return cuegen.Run(command.Context(), inputs, options, command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.Dir, "output", "o", "gen", "write into `DIR`")
	flags.BoolVar(&options.Check, "check", false, "write nothing; name the changed, missing and surplus files, and fail if there are any")
	flags.BoolVar(&options.EmbeddedObjectMeta, "embedded-object-meta", false, "keep the name, labels and annotations of nested metadata, like controller-gen's generateEmbeddedObjectMeta")
	cobra.CheckErr(command.MarkFlagDirname("output"))
	return command
}
