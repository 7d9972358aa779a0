// Package finding describes mistakes in users' files, and prints them.
package finding

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document/text"
)

// Position is a place in a user's file. A line or column of 0 is unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Place is a field of the values, and where it is written.
type Place struct {
	Position
	// Machine is set when the field is a machine's.
	Machine string `json:"machine,omitempty"`
	// Field is the path from the machine, or else from the values.
	Field string `json:"field,omitempty"`
}

// Finding is one mistake.
type Finding struct {
	Place
	Message string `json:"message"`
	// Other is the other party of a clash.
	Other *Place `json:"other,omitempty"`
}

// String gives the place, the machine, the cause and the other party.
func (f Finding) String() string {
	parts := []string{f.Position.String(), f.Machine, f.Field, f.Message}
	if f.Other != nil && f.Machine != "" {
		// A clash's message says what is held twice.
		parts[2] = ""
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
	if f.Other != nil && f.Other.File != "" {
		text += " (" + f.Other.String() + ")"
	}
	return printable(text)
}

// printable keeps a key with a line break or an escape code on its one line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return '\uFFFD'
		}
		return r
	}, text)
}

// List is every finding of a run. As an error it prints one to a line.
type List []Finding

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// Sort puts the findings in the order of the files.
func (l List) Sort() {
	slices.SortFunc(l, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Machine, b.Machine), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message),
		)
	})
}

// WriteJSON prints the findings as an array, which is empty if there are none.
func (l List) WriteJSON(w io.Writer) error {
	return text.WriteJSON(w, append(List{}, l...))
}
