// Package term prints for a terminal, where there is one.
package term

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Color is an ANSI colour code.
type Color string

// The colours in use.
const (
	Plain  Color = ""
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
)

// IsTerminal reports whether w is a terminal that understands escape codes.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Writer prints lines, in colour on a terminal unless NO_COLOR is set.
type Writer struct {
	out     *bufio.Writer
	colored bool
}

// NewWriter returns a Writer, which must be flushed.
func NewWriter(w io.Writer) *Writer {
	return &Writer{bufio.NewWriter(w), IsTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

// Line prints one line. Text from a cluster can neither break it nor steer the
// terminal.
func (w *Writer) Line(color Color, format string, args ...any) {
	text := printable(fmt.Sprintf(format, args...))
	if w.colored && color != Plain {
		text = "\x1b[" + string(color) + "m" + text + "\x1b[0m"
	}
	fmt.Fprintln(w.out, text)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Flush writes what is left, and returns the first error.
func (w *Writer) Flush() error {
	return w.out.Flush()
}

// Some lists up to limit names, and counts the rest.
func Some(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}
