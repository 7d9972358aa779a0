// Package finding describes a mistake in a user's file: its kind, the field that
// it is in, and the line where that is written.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
	Field Path `json:"field,omitzero"`
}

// Finding is one mistake.
type Finding struct {
	Place
	Code    Code   `json:"-"`
	Message string `json:"message"`
	// Other is the other party of a clash.
	Other *Place `json:"other,omitempty"`
	// TextLine is the line of the field's text that the mistake is in, or 0.
	TextLine int `json:"-"`
	// AtKey says that the position to show is the field's key, not its value.
	AtKey bool `json:"-"`
}

// At returns a finding that is about a position and no field.
func At(position Position, code Code, format string, args ...any) Finding {
	return Place{Position: position}.Finding(code, format, args...)
}

// In returns a finding about a field whose position is not known yet.
func In(field Path, code Code, format string, args ...any) Finding {
	return Place{Field: slices.Clone(field)}.Finding(code, format, args...)
}

// Finding returns a finding at the place.
func (p Place) Finding(code Code, format string, args ...any) Finding {
	return Finding{Place: p, Code: code, Message: fmt.Sprintf(format, args...)}
}

// String gives the place, the machine, the cause and the other party.
func (f Finding) String() string {
	parts := []string{f.Position.String(), f.Machine, f.Field.String(), f.Message}
	if f.Code == Note {
		parts[3] = "note: " + f.Message
	}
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
		if order := cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Machine, b.Machine)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Field.String(), b.Field.String()), cmp.Compare(a.Message, b.Message))
	})
}
