package term

import (
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// Width is how many columns w has: $COLUMNS, or else the terminal's. It is 0 for a file or a pipe.
func Width(w io.Writer) int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil {
			return columns
		}
	}
	return 0
}

// Columns is how wide a text is when a Writer prints it.
func Columns(text string) int { return uniseg.StringWidth(printable(text)) }

// Cut splits a text after as much as fits in width columns, and at least one character.
func Cut(text string, width int) (fits, rest string) {
	for rest = text; rest != ""; {
		_, next, columns, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if width -= columns; width < 0 && rest != text {
			break
		}
		rest = next
	}
	return text[:len(text)-len(rest)], rest
}

// Wrap breaks a text into lines of up to width columns, at spaces where it can.
func Wrap(text string, width int) (lines []string) {
	for text = printable(text); text != ""; {
		line, rest := Cut(text, width)
		if space := strings.LastIndexByte(line, ' '); space > 0 && rest != "" && rest[0] != ' ' {
			line = line[:space]
		}
		lines, text = append(lines, line), strings.TrimLeft(text[len(line):], " ")
	}
	return lines
}
