package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

// readJSON reads a stream of JSON values, which YAML's parser cannot: it takes
// neither values side by side nor all of JSON's escapes.
func readJSON(file string, text []byte) (*Inventory, bool) {
	roots, ok := parseJSON(text)
	if !ok {
		return nil, false
	}
	inv := &Inventory{}
	w := newWalker(inv, file, 0, len(text))
	for _, root := range roots {
		w.objects(root, "", "", 0)
	}
	return inv, true
}

// parseJSON returns each value as a YAML node, with its line and column.
func parseJSON(text []byte) (roots []*yaml.Node, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	top := &yaml.Node{}
	open := []*yaml.Node{top}
	line, lineStart, offset := 1, 0, 0
	for {
		next := int(decoder.InputOffset())
		for ; offset < len(text) && (offset < next || text[offset] <= ' ' || text[offset] == ',' || text[offset] == ':'); offset++ {
			if text[offset] == '\n' {
				line, lineStart = line+1, offset+1
			}
		}
		token, err := decoder.Token()
		if err != nil || len(open) > maxDepth {
			return top.Content, errors.Is(err, io.EOF) && len(open) == 1
		}
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}

		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: line, Column: offset - lineStart + 1}
		parent := open[len(open)-1]
		parent.Content = append(parent.Content, node)
		switch token := token.(type) {
		case nil:
			node.Tag = "!!null"
		case string:
			node.Value = token
		case json.Delim:
			if node.Kind, open = yaml.SequenceNode, append(open, node); token == '{' {
				node.Kind = yaml.MappingNode
			}
		default:
			node.Value = fmt.Sprint(token)
		}
	}
}
