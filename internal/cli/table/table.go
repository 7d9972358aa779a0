// Package table prints rows for a terminal or a spreadsheet.
package table

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"wrought.dev/wrought/internal/cli/term"
)

// Column is one fact about each row.
type Column[Row any] struct {
	Name string
	Cell func(Row) string
	// Rare leaves the column out of a text in which no row has it.
	Rare bool
}

// Table is its columns.
type Table[Row any] []Column[Row]

const gap = 3

// WriteText aligns the columns, as kubectl does.
func (t Table[Row]) WriteText(w io.Writer, rows []Row, header bool) error {
	t = slices.DeleteFunc(slices.Clone(t), func(column Column[Row]) bool {
		return column.Rare && !slices.ContainsFunc(rows, func(row Row) bool { return column.Cell(row) != "" })
	})
	lines := t.cells(rows, header, strings.ToUpper, func(cell string) string { return cmp.Or(cell, "<none>") })
	widths := make([]int, len(t))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	out := term.NewWriter(w)
	for _, line := range lines {
		for i, cell := range line[:len(line)-1] {
			line[i] += strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+gap)
		}
		out.Line(term.Plain, "%s", strings.Join(line, ""))
	}
	return out.Flush()
}

// formula finds where a spreadsheet may start to calculate. In much of Europe it
// also starts a cell at a semicolon.
var formula = regexp.MustCompile(`(^|[;\t\r\n])("*[-=+@＝＋－＠])`)

// WriteCSV puts an apostrophe before what a spreadsheet would take for a formula.
func (t Table[Row]) WriteCSV(w io.Writer, rows []Row, header bool) error {
	return csv.NewWriter(w).WriteAll(t.cells(rows, header, strings.ToLower, func(cell string) string {
		return formula.ReplaceAllString(cell, "$1'$2")
	}))
}

func (t Table[Row]) cells(rows []Row, header bool, spellName, spellCell func(string) string) (lines [][]string) {
	add := func(cell func(Column[Row]) string) {
		line := make([]string, len(t))
		for i, column := range t {
			line[i] = cell(column)
		}
		lines = append(lines, line)
	}
	if header {
		add(func(column Column[Row]) string { return spellName(column.Name) })
	}
	for _, row := range rows {
		add(func(column Column[Row]) string { return spellCell(column.Cell(row)) })
	}
	return lines
}
