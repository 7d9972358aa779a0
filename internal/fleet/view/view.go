// Package view prints the answers of package query, in the formats of `wrought get`.
package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/cli/kubectl"
	"wrought.dev/wrought/internal/cli/table"
	"wrought.dev/wrought/internal/fleet/module"
)

// Printer prints items in one format.
type Printer[T any] func(io.Writer, []T) error

// View is the ways to print one kind of item.
type View[T any] struct {
	text, csv table.Table[T]
	// object is what kubectl's printers get.
	object func(T) (module.Object, error)
	// own are the formats that only this kind has.
	own map[string]Printer[T]
	// detail follows the table of a few items, if it is not nil.
	detail Printer[T]
}

// Options say how to print.
type Options struct {
	Format    string
	NoHeaders bool
	// Detailed is for a user who has named the items.
	Detailed bool
}

// Printer returns the printer of a format, or else what is wrong with that.
func (v View[T]) Printer(o Options) (Printer[T], error) {
	switch {
	case o.Format == "table":
		return func(w io.Writer, items []T) error {
			if err := v.text.WriteText(w, items, !o.NoHeaders); err != nil || v.detail == nil || !o.Detailed || o.NoHeaders {
				return err
			}
			return v.detail(w, items)
		}, nil
	case o.Format == "csv":
		return func(w io.Writer, items []T) error { return v.csv.WriteCSV(w, items, !o.NoHeaders) }, nil
	case v.own[o.Format] != nil:
		return v.own[o.Format], nil
	}

	printer, err := kubectl.NewPrinter(o.Format, !o.NoHeaders)
	if errors.Is(err, kubectl.ErrUnknownFormat) {
		formats := slices.Concat([]string{"table", "csv"}, slices.Sorted(maps.Keys(v.own)), kubectl.Formats)
		return nil, fmt.Errorf("-o %q is not one of %s", o.Format, strings.Join(formats, " "))
	}
	return func(w io.Writer, items []T) (err error) {
		objects := make([]module.Object, len(items))
		for i, item := range items {
			if objects[i], err = v.object(item); err != nil {
				return err
			}
		}
		return printer.Print(w, objects)
	}, err
}

func asObject[T any](item T) (object module.Object, err error) {
	data, err := json.Marshal(item)
	if err == nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(data, &object)
	}
	return object, err
}

func column[T any, Text ~string](name string, cell func(T) Text) table.Column[T] {
	return table.Column[T]{Name: name, Cell: func(item T) string { return string(cell(item)) }}
}

func rare[T any](column table.Column[T]) table.Column[T] {
	column.Rare = true
	return column
}

// unlessZero is for a number whose zero means that it is not given.
func unlessZero[Number ~int32](n Number) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(int(n))
}

// joined leaves out the empty parts.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
