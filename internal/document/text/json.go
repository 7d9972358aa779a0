package text

import (
	"encoding/json"
	"io"
)

// WriteJSON prints a value indented, with users' text as they typed it.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
