package document

import (
	"bytes"
	"iter"
)

// lines yields each line with its index, and with its LF, CRLF or lone CR.
func lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i := 0; len(text) > 0; i++ {
			end := bytes.IndexAny(text, "\r\n") + 1
			if end == 0 {
				end = len(text)
			} else if bytes.HasPrefix(text[end-1:], []byte("\r\n")) {
				end++
			}
			if !yield(i, text[:end]) {
				return
			}
			text = text[end:]
		}
	}
}
