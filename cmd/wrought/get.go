package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/fleet/query"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/fleet/view"
)

// tallestRack is the highest unit that a machine may name.
const tallestRack = 100

func newGetCommand() *cobra.Command {
	var (
		flags getFlags
		units int
	)
	cmd := &cobra.Command{
		Use:   "get machines|networks|racks [TERM...] -f PATH...",
		Short: "Look up machines, free addresses and free rack units",
		Long: `Look up machines, free addresses and free rack units. A TERM is

  for machines   a name, MAC, address, serial or asset tag, in any spelling
  for networks   a name, or an address in the network
  for racks      a rack, a site, or site/rack`,
		Example: `  wrought get machines 0200.00a1.1201 -f fleet/
  wrought get machines -f fleet/ -l wrought.dev/pool=workers -o ansible
  wrought get networks -f fleet/
  wrought get racks -f fleet/ -o svg > racks.svg`,
		ValidArgs: []string{"machines", "networks", "racks"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("get needs to know what: machines, networks or racks")
			}
			if units < 1 || units > tallestRack {
				return fmt.Errorf("--rack-units is from 1 to %d", tallestRack)
			}
			switch kind, terms := args[0], args[1:]; kind {
			case "machines", "machine":
				return get(cmd, flags, terms, view.Machines, query.Machines)
			case "networks", "network":
				return get(cmd, flags, terms, view.Networks, query.Networks)
			case "racks", "rack":
				return get(cmd, flags, terms, view.Racks, func(ctx context.Context, v *values.Values, q query.Query) (query.Answer[query.Rack], error) {
					return query.Racks(ctx, v, q, units)
				})
			}
			return fmt.Errorf("get shows machines, networks or racks, not %q", args[0])
		},
	}
	flags.source.addTo(cmd)
	cmd.Flags().StringVarP(&flags.selector, "selector", "l", "", "show only the machines whose labels match, or their networks or racks")
	cmd.Flags().StringVarP(&flags.view.Format, "output", "o", "table",
		"table, csv, ansible (machines), svg (racks), or as in kubectl: json, yaml, jsonpath=, go-template=, go-template-file=, custom-columns=")
	cmd.Flags().BoolVar(&flags.view.NoHeaders, "no-headers", false, "leave out the line that names the columns")
	cmd.Flags().IntVar(&units, "rack-units", 42, "take a rack to have `N` units, unless a machine stands higher")
	return cmd
}

type getFlags struct {
	source   valuesFlag
	selector string
	view     view.Options
}

// get prints what it finds, and then fails if a term has found nothing.
func get[T any](cmd *cobra.Command, flags getFlags, terms []string, kind view.View[T], ask func(context.Context, *values.Values, query.Query) (query.Answer[T], error)) error {
	flags.view.Detailed = len(terms) > 0
	printer, badFormat := kind.Printer(flags.view)
	question, badSelector := query.New(terms, flags.selector)
	if err := errors.Join(badFormat, badSelector); err != nil {
		return err
	}
	read, err := flags.source.read(cmd)
	if err != nil {
		return err
	}
	answer, err := ask(cmd.Context(), read, question)
	if err != nil {
		return err
	}
	if answer.Note != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), answer.Note)
	}
	if len(answer.Items) == 0 && answer.Missing != nil {
		return answer.Missing
	}
	return errors.Join(printer(cmd.OutOrStdout(), answer.Items), answer.Missing)
}
