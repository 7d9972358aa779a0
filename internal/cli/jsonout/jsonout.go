// Package jsonout prints what a command gives as JSON.
package jsonout

import (
	"encoding/json"
	"io"
)

// Write prints a value indented, with users' text as they typed it.
func Write(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
