// Package manifest prints objects as `timoni build` does.
package manifest

import (
	"bufio"
	"encoding/json"
	"io"

	"go.yaml.in/yaml/v2"

	"wrought.dev/wrought/internal/fleet/module"
)

// Format encodes objects one by one, on any core, and then joins them.
type Format struct {
	Name   string
	Encode func(module.Object) ([]byte, error)

	empty, start, between, end string
}

const (
	jsonList   = "{\n    \"apiVersion\": \"v1\",\n    \"kind\": \"List\""
	jsonIndent = "        "
)

// Formats are the formats by name.
var Formats = map[string]Format{
	"yaml": {
		Name:    "yaml",
		Encode:  func(object module.Object) ([]byte, error) { return yaml.Marshal(withStableOrder(object)) },
		between: "---\n",
		end:     "---\n",
	},
	"json": {
		Name:    "json",
		Encode:  func(object module.Object) ([]byte, error) { return json.MarshalIndent(object, jsonIndent, "    ") },
		empty:   jsonList + "\n}\n",
		start:   jsonList + ",\n    \"items\": [\n" + jsonIndent,
		between: ",\n" + jsonIndent,
		end:     "\n    ]\n}\n",
	},
}

// Write prints what Encode returned.
func (f Format) Write(w io.Writer, encoded [][]byte) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, 64<<10)
	before, last := f.start, f.empty
	for _, object := range encoded {
		_, _ = out.WriteString(before)
		_, _ = out.Write(object)
		before, last = f.between, f.end
	}
	_, _ = out.WriteString(last)
	return out.Flush()
}
