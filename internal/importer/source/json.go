package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

// readJSON reads the values of a JSON file, as far as it could be parsed.
func readJSON(file string, size int, roots []*yaml.Node, broken *yaml.Node) *Inventory {
	w := newWalker(&Inventory{}, file, 0, size)
	if broken != nil {
		w.fault(broken, "not valid JSON: %s", broken.Value)
	}
	for _, root := range roots {
		w.objects(root, "", "", 0)
	}
	return w.Inventory
}

// parseJSON returns each value as a YAML node, with its line and column. YAML's
// parser takes neither values side by side nor all of JSON's escapes. Where the
// text stops being JSON, broken has the place and the cause.
func parseJSON(text []byte) (roots []*yaml.Node, broken *yaml.Node) {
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
		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: line, Column: offset - lineStart + 1}
		switch {
		case errors.Is(err, io.EOF) && len(open) == 1:
			return top.Content, nil
		case errors.Is(err, io.EOF):
			err = io.ErrUnexpectedEOF
		case len(open) > maxDepth:
			err = fmt.Errorf("nests more deeply than the limit of %d levels", maxDepth)
		}
		if err != nil {
			node.Value = err.Error()
			return wholeValues(open), node
		}
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}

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

// wholeValues drops the object that was being read when the text broke off: a
// top value, or an item of an array or of a List.
func wholeValues(open []*yaml.Node) []*yaml.Node {
	holder := open[0]
	for i := 1; i < len(open) && i <= 2; i++ {
		if open[i].Kind == yaml.SequenceNode {
			holder = open[i]
			break
		}
	}
	if holder != open[len(open)-1] {
		holder.Content = holder.Content[:len(holder.Content)-1]
	}
	return open[0].Content
}
