package status

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cli/term"
)

// row is a node of the tree. Its first cell has the branch that leads to it.
type row struct {
	color   term.Color
	cells   []string
	message string
	// below is the tree's lines as they go on under the row.
	below string
}

const (
	// ageCell is the last of a row's cells.
	ageCell = 4
	gap     = 2
	// narrowestMessage is the least room in which a message is wrapped beside its row.
	narrowestMessage = 30
)

// printTable prints the rows, of which the first is the heading. No line is wider than
// width, and only the age is ever left out.
func printTable(out *term.Writer, rows []row, width int) {
	widths := make([]int, len(rows[0].cells))
	for _, row := range rows {
		for i, cell := range row.cells {
			widths[i] = max(widths[i], term.Columns(cell))
		}
	}
	// The last columns give way first, and join the message.
	shown, taken := len(widths), 0
	for _, w := range widths {
		taken += w + gap
	}
	for ; shown > 1 && taken-gap > width; shown-- {
		taken -= widths[shown-1] + gap
	}

	for n, row := range rows {
		line := ""
		for i, cell := range row.cells[:shown] {
			line += pad(cell, widths[i]+gap)
		}
		moved := slices.Clone(row.cells[min(shown, ageCell):ageCell])
		message := strings.Join(slices.DeleteFunc(append(moved, row.message), func(s string) bool { return s == "" }), "  ")
		if n == 0 && term.Columns(message) > width-taken {
			message = ""
		}
		for _, line := range row.lines(line, message, taken, width) {
			out.Line(row.color, "%s", strings.TrimRight(line, " "))
		}
	}
}

// lines puts the message beside the cells, which take some columns, or else below them.
func (r row) lines(cells, message string, taken, width int) (lines []string) {
	room := width - taken
	if message != "" && (room >= narrowestMessage || term.Columns(message) <= room) {
		for _, part := range term.Wrap(message, room) {
			lines, cells = append(lines, cells+part), pad(r.below, taken)
		}
		return lines
	}
	// A name that is wider than the terminal goes on below too.
	first, rest := term.Cut(strings.TrimRight(cells, " "), width)
	lines = []string{first}
	for _, text := range []string{rest, message} {
		for _, part := range term.Wrap(text, width-term.Columns(r.below)-gap) {
			lines = append(lines, r.below+strings.Repeat(" ", gap)+part)
		}
	}
	return lines
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-term.Columns(text)))
}
