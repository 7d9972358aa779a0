package sheet

import (
	"bytes"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
)

const (
	// maxTitleLines is how far down a file its header may be.
	maxTitleLines = 100
	maxColumns    = 1000
)

// header is what is known of the cells at each place in a row.
type header struct {
	// columns are nil where the cells are left out.
	columns []*Column
	// named is how many columns there are, less nameless ones at the end.
	named int
	// hasSecrets says that the rows may hold passwords.
	hasSecrets bool
}

func mayBeSecret(column *Column) bool { return column == nil || column.Secret }

func (l Layout) required() (names []string) {
	for _, column := range l.Columns {
		if column.Required {
			names = append(names, column.Name)
		}
	}
	return names
}

// isHeader says whether cells name three of the required columns, or all, or one
// that marks a header.
func (l Layout) isHeader(cells []string) bool {
	if l.Find != nil {
		return slices.ContainsFunc(cells[:min(len(cells), maxColumns)], func(cell string) bool {
			column := l.Find(ColumnName(cell))
			return column != nil && column.MarksHeader
		})
	}
	required, found := l.required(), 0
	for _, cell := range cells {
		if slices.Contains(required, ColumnName(cell)) {
			found++
		}
	}
	return found > 0 && found >= min(3, len(required))
}

// HasHeader says whether text is a sheet of this layout.
func (l Layout) HasHeader(text []byte) bool {
	_, _, found := l.findHeader(withLF(text[:min(len(text), 1<<20)]))
	return found
}

func (l Layout) findHeader(text []byte) (titleLines int, separator rune, found bool) {
	start := 0
	for line := range bytes.Lines(text) {
		// With the wrong separator, a whole header may pass for one heading.
		widest := 0
		for _, candidate := range ",;\t" {
			if cells, _ := newRecords(text[start:min(len(text), start+64<<10)], candidate).Read(); len(cells) > widest && isFilled(string(line)) && l.isHeader(cells) {
				widest, separator = len(cells), candidate
			}
		}
		if widest > 0 {
			return titleLines, separator, true
		}
		start += len(line)
		if titleLines++; titleLines == maxTitleLines {
			break
		}
	}
	return 0, 0, false
}

// readHeader reports whether the rows below can be read.
func (r *reader) readHeader(cells []string) bool {
	if len(cells) > maxColumns {
		r.report(r.at(0), "", finding.Limit, "the header has more columns than the limit of %d", maxColumns)
		return false
	}
	// Columns are named in messages, so none may be a row's cell.
	if i := slices.IndexFunc(cells, r.isFromRow); i >= 0 {
		r.report(r.at(i), "", finding.Syntax, "the header runs into a row; end its line, and close its quotes")
		return false
	}

	r.header = header{columns: make([]*Column, len(cells))}
	names := make([]string, len(cells))
	for i, cell := range cells {
		if names[i] = ColumnName(cell); strings.TrimSpace(cell) != "" {
			r.header.named = i + 1
		}
	}
	var absent []string
	for _, column := range r.layout.Columns {
		if slices.Contains(names, column.Name) {
			continue
		}
		if column.Required {
			r.report(r.at(0), column.Name, finding.MissingField, "the column is missing")
		}
		if !column.Extra {
			absent = append(absent, column.Name)
		}
	}
	for i := range r.header.named {
		if r.header.columns[i] = r.column(names, i, absent); r.header.columns[i] != nil {
			r.Columns = append(r.Columns, names[i])
		}
	}
	r.header.hasSecrets = slices.ContainsFunc(r.header.columns[:r.header.named], mayBeSecret)
	r.HasSecrets = r.HasSecrets || r.header.hasSecrets
	return true
}

func (r *reader) isFromRow(cell string) bool {
	return strings.Contains(cell, "\n") && strings.ContainsRune(cell, r.separator) || MAC.Fits(strings.TrimSpace(cell)) ||
		slices.ContainsFunc(r.layout.Columns, func(column Column) bool { return column.Form.Telling && column.Form.Fits(strings.TrimSpace(cell)) })
}

// column returns how to read the column at a place, or says why it is left out.
func (r *reader) column(names []string, place int, absent []string) *Column {
	name := names[place]
	known := slices.IndexFunc(r.layout.Columns, func(column Column) bool { return column.Name == name })
	switch {
	case name == "":
		r.Notes = append(r.Notes, "left out a column that has no name")
	case r.layout.Find != nil && r.layout.Find(name) == nil:
		r.Unread = append(r.Unread, name)
	case slices.Index(names, name) < place:
		r.report(r.at(place), name, finding.Duplicate, "the column is given twice")
	case r.layout.Find != nil:
		return r.layout.Find(name)
	case known >= 0:
		return &r.layout.Columns[known]
	case slices.Contains(r.layout.Keep, name):
		return &Column{Name: name}
	default:
		if typo := finding.Suggest(name, absent); typo != "" && len(name) > 4 {
			r.report(r.at(place), name, finding.UnknownField, "unknown column%s", typo)
		} else {
			r.Notes = append(r.Notes, "left out the unknown column "+name+"; if it holds no secret, pass --keep-column "+name)
		}
	}
	return nil
}
