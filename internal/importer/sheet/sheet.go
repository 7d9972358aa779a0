// Package sheet reads a table of machines from CSV, without ever showing a password.
//
// It hands on only the columns that the caller knows or the user asks for. A row
// whose cells may have moved is refused whole, and no finding quotes a cell. Each
// line that is not blank ends up in a row, a note or a finding, but for a title.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// Layout says which columns to read.
type Layout struct {
	Columns []Column
	// Keep names further columns, which the user says hold no secret.
	Keep []string

	// Find takes the place of Columns in a sheet whose headings vary. It returns the
	// column of a ColumnName, or nil. Every cell must then have its column's Form.
	Find func(name string) *Column
	// Header completes "is a header with", for a Layout with Find.
	Header string
	// Blanks are what people type in a cell that has no value, in lower case.
	Blanks []string
}

// Sheet is what was read.
type Sheet struct {
	// Rows have their filled cells, keyed by column.
	Rows []*document.Node
	// Columns are the names of those that were read.
	Columns []string
	// Unread are the names for which Find has no column.
	Unread []string
	// HasSecrets says that the file may hold passwords, so no message may quote a cell.
	HasSecrets bool
	Findings   finding.List
	// Notes say what was left out.
	Notes []string
}

// reader reads one file.
type reader struct {
	Sheet
	layout Layout
	file   string
	text   []byte
	// starts are the offsets of the lines, and then the end of the text.
	starts    []int
	separator rune
	header    header

	records *csv.Reader
	// skipped is how many lines precede those that records reads.
	skipped int
}

// Read reads UTF-8 text, split by commas, semicolons or tabs, under a title or not.
func (l Layout) Read(file string, text []byte) Sheet {
	r := &reader{layout: l, file: file, text: withLF(text), starts: []int{0}}
	for line := range bytes.Lines(r.text) {
		r.starts = append(r.starts, r.starts[len(r.starts)-1]+len(line))
	}
	titleLines, separator, found := l.findHeader(r.text)
	if !found {
		r.report(finding.Position{File: file, Line: 1}, "", finding.Syntax,
			"none of the first %d lines is a header with %s", maxTitleLines,
			cmp.Or(l.Header, "the columns "+strings.Join(l.required(), ", ")+", split by commas, semicolons or tabs"))
		return r.Sheet
	}
	r.separator = separator
	r.resumeAfter(titleLines)
	cells, err := r.records.Read()
	if err != nil {
		r.report(finding.Position{File: file, Line: titleLines + 1}, "", finding.Syntax, misquoted)
	} else if r.readHeader(cells) {
		r.checkTitle(titleLines)
		r.readRows()
	}
	return r.Sheet
}

// withLF ends each line with LF, since encoding/csv takes a lone CR for text.
func withLF(text []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func newRecords(text []byte, separator rune) *csv.Reader {
	records := csv.NewReader(bytes.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = separator, -1, true
	records.TrimLeadingSpace = separator != '\t'
	return records
}

func (r *reader) resumeAfter(line int) {
	r.records, r.skipped = newRecords(r.text[r.starts[line]:], r.separator), line
}

const misquoted = "a quote is out of place or not closed; put the whole cell in quotes, and double each quote inside it"

func (r *reader) readRows() {
	for {
		cells, err := r.records.Read()
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		line := 0
		switch {
		case errors.Is(err, io.EOF):
			return
		case isBroken:
			line = r.skipped + broken.StartLine
		case r.swallowsRows(cells):
			line = r.at(0).Line
		case r.lastInPlace(cells) < 0 && r.layout.isHeader(cells):
			// Files that were joined each bring their header.
			if !r.readHeader(cells) {
				return
			}
		default:
			r.readRow(cells)
		}
		if line > 0 {
			// The lines that the quote took in are rows of their own.
			r.report(finding.Position{File: r.file, Line: line}, "", finding.Syntax, misquoted)
			r.resumeAfter(line)
		}
	}
}

// swallowsRows says whether two stray quotes have made one cell of several rows.
// That cell then holds a row's worth of separators.
func (r *reader) swallowsRows(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		return strings.Contains(cell, "\n") && strings.Count(cell, string(r.separator)) >= max(r.header.named/2, 1)
	})
}

// checkTitle refuses the rows that a sort has moved above the header.
func (r *reader) checkTitle(lines int) {
	for i := range lines {
		if cells, _ := newRecords(r.text[r.starts[i]:r.starts[i+1]], r.separator).Read(); r.lastInPlace(cells) >= 0 && !r.isComment(cells) {
			r.report(finding.Position{File: r.file, Line: i + 1}, "", finding.Syntax, "the row is above the header; move it below")
		}
	}
}

func (r *reader) at(cell int) finding.Position {
	line, column := r.records.FieldPos(cell)
	return finding.Position{File: r.file, Line: r.skipped + line, Column: column}
}

// report adds a finding about a column, or about a whole row if column is empty.
func (r *reader) report(at finding.Position, column string, code finding.Code, format string, args ...any) {
	place := finding.Place{Position: at}
	if column != "" {
		place.Field = finding.Path{column}
	}
	r.Findings = append(r.Findings, place.Finding(code, format, args...))
}
