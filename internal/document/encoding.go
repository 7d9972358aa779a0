package document

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// EncodingError says why a file is not text. It quotes nothing of the file.
type EncodingError struct {
	Name string
	// Line is 0 where the whole file is of another format.
	Line  int
	Cause string
}

func (e *EncodingError) Error() string {
	if e.Line == 0 {
		return e.Name + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Cause)
}

const (
	// zipStart is how .xlsx, .ods and .numbers start.
	zipStart = "PK\x03\x04"
	xlsStart = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

func checkEncoding(name string, text []byte) error {
	if bytes.HasPrefix(text, []byte(zipStart)) || bytes.HasPrefix(text, []byte(xlsStart)) {
		return &EncodingError{name, 0, "a spreadsheet's own format or an archive, not text; save the sheet as CSV UTF-8, which wrought import reads"}
	}
	for i, line := range lines(text) {
		switch {
		case bytes.IndexByte(line, 0) >= 0:
			return &EncodingError{name, i + 1, "a zero byte, as in a binary file or UTF-16 without a byte-order mark; save the file as UTF-8"}
		case !utf8.Valid(line):
			return &EncodingError{name, i + 1, "a character is not UTF-8, but perhaps Latin-1 or Windows-1252; save the file as UTF-8"}
		}
	}
	return nil
}
