// Package valuesfile writes values as a person would: what is short on one line,
// scripts as blocks, and quotes only where a reader of YAML needs them.
package valuesfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/schemas"
)

// Write writes a values file. Its fields are in the order of the structs.
func Write(w io.Writer, values schemas.Values) error {
	text, err := json.Marshal(values)
	if err != nil {
		return err
	}
	roots, broken := document.JSONStream("", text)
	if broken != nil {
		return broken
	}
	return WriteTree(w, roots[0])
}

// WriteTree is Write for values that may have mistakes, and keeps their order.
func WriteTree(w io.Writer, values *document.Node) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("values:\n")
	for _, section := range values.Children {
		parts, depth := []*document.Node{section}, 1
		if section.Filled() != nil && section.IsMap() {
			_, _ = out.WriteString("  " + section.Key + ":\n")
			parts, depth = section.Children, 2
		}
		// The encoder holds on to all that it has written, so each part has its own.
		for _, part := range parts {
			text, err := encode(&document.Node{Children: []*document.Node{part}}, depth)
			if err != nil {
				return err
			}
			for line := range bytes.Lines(text) {
				if len(line) > 1 {
					_, _ = out.WriteString(strings.Repeat("  ", depth))
				}
				_, _ = out.Write(line)
			}
		}
	}
	return out.Flush()
}

// Object returns any other document in the same style.
func Object(root *document.Node) ([]byte, error) { return encode(root, 0) }

func encode(node *document.Node, depth int) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(styled(node, depth, 0)); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return text.Bytes(), err
}
