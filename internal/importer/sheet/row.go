package sheet

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (r *reader) readRow(cells []string) {
	switch {
	case !slices.ContainsFunc(cells, isFilled):
		return
	case r.isComment(cells):
		r.Notes = append(r.Notes, "skipped a row that starts with #")
		return
	case !r.fitsHeader(cells):
		r.refuseMisfit(cells)
		return
	}

	row, before := &document.Node{At: r.at(0), Children: make([]*document.Node, 0, r.header.named)}, len(r.Findings)
	for i, cell := range cells[:min(len(cells), r.header.named)] {
		at, column := r.at(i), r.header.columns[i]
		if column == nil || cell == "" {
			continue
		}
		// Spaces inside quotes may be a part of a password.
		if !column.Secret || r.text[r.starts[at.Line-1]+at.Column-1] != '"' {
			cell = strings.TrimSpace(cell)
		}
		switch {
		case cell == "", slices.Contains(r.layout.Blanks, strings.ToLower(cell)):
		case column.Secret && strings.Contains(cell, "\n"):
			r.report(at, column.Name, finding.InvalidValue, "has a line break; the row is left out")
		case (r.header.hasSecrets || r.layout.Find != nil) && column.Form.Fits != nil && !column.Form.Fits(cell):
			r.report(at, column.Name, finding.InvalidValue, "is not %s; the row is left out", column.Form.Title)
		default:
			row.Children = append(row.Children, &document.Node{Key: column.Name, At: at, Kind: document.Text, Raw: cell})
		}
	}
	// Where one cell is out of place, a password may be in any other.
	if len(r.Findings) == before {
		r.Rows = append(r.Rows, row)
	}
}

// isComment says whether a row starts with a # that cannot be a part of its first cell.
func (r *reader) isComment(cells []string) bool {
	first := r.header.columns[0]
	return strings.HasPrefix(cells[0], "#") && (len(cells) == 1 || first != nil && first.Form.Fits != nil && !first.Form.Fits(cells[0]))
}

// fitsHeader says whether each cell is under its own column. People add and drop
// empty cells at the end of a row, which looks the same as a separator inside a
// password or a forgotten cell. So such a row must show that no secret has moved.
func (r *reader) fitsHeader(cells []string) bool {
	columns := r.header.columns[:r.header.named]
	shared := min(len(cells), len(columns))
	if slices.ContainsFunc(cells[shared:], isFilled) || slices.ContainsFunc(columns[shared:], func(c *Column) bool { return c != nil && c.Required }) {
		return false
	}
	if len(cells) == len(columns) || len(cells) == len(r.header.columns) {
		return true
	}
	unsure := r.lastInPlace(cells) + 1
	return !slices.ContainsFunc(cells[unsure:], isFilled) || !slices.ContainsFunc(columns[unsure:], mayBeSecret)
}

func (r *reader) refuseMisfit(cells []string) {
	width := r.header.named
	switch {
	case len(cells) < width:
		r.report(r.at(0), "", finding.Syntax, "the row has %d cells and the header has %d; give it one for each column, even if empty", len(cells), width)
	case len(cells) == len(r.header.columns):
		r.report(r.at(0), "", finding.Syntax, "the row has a cell after the header's last name; name its column, or put quotes around a cell that holds %q", r.separator)
	default:
		r.report(r.at(0), "", finding.Syntax, "the row has %d cells and the header has %d; remove the extra ones, or put quotes around a cell that holds %q", len(cells), width, r.separator)
	}
}

// lastInPlace returns the last cell whose form shows that it is under its own column, or -1.
func (r *reader) lastInPlace(cells []string) int {
	for i, column := range slices.Backward(r.header.columns[:min(len(cells), r.header.named)]) {
		if column != nil && column.Form.Telling && column.Form.Fits(strings.TrimSpace(cells[i])) {
			return i
		}
	}
	return -1
}
