package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"wrought.dev/wrought/internal/finding"
)

// JSONStream reads standard JSON values that stand side by side. Where the text
// stops being JSON, it returns the objects that were whole, and a finding. Maps
// keep every key, also a repeated one.
func JSONStream(file string, text []byte) (roots []*Node, broken finding.List) {
	tokens := newJSONTokens(file, text)
	top := &Node{Kind: List}
	open := []*Node{top}
	// field has its key, and waits for its value.
	var field *Node
	for {
		token, at, err := tokens.next()
		switch {
		case errors.Is(err, io.EOF) && len(open) == 1:
			return top.Children, nil
		case errors.Is(err, io.EOF):
			err = io.ErrUnexpectedEOF
		case len(open) > MaxDepth:
			err = fmt.Errorf("nests more deeply than the limit of %d levels", MaxDepth)
		}
		if err != nil {
			return wholeValues(open), finding.List{finding.At(at, finding.Syntax, "not valid JSON: %v", err)}
		}

		switch parent := open[len(open)-1]; {
		case token == json.Delim('}') || token == json.Delim(']'):
			open = open[:len(open)-1]
		case parent.IsMap() && field == nil:
			key, _ := token.(string)
			field = &Node{}
			field.setKey(key, at)
		default:
			node := field
			if field = nil; node == nil {
				node = &Node{}
			}
			node.At = at
			node.Kind, node.Raw = jsonValue(token)
			if parent.Children = append(parent.Children, node); !node.IsScalar() {
				open = append(open, node)
			}
		}
	}
}

func jsonValue(token json.Token) (kind Kind, raw string) {
	switch token := token.(type) {
	case string:
		return Text, token
	case json.Number:
		return Number, token.String()
	case bool:
		return Bool, strconv.FormatBool(token)
	case json.Delim:
		if token == '{' {
			return Map, ""
		}
		return List, ""
	}
	return Null, ""
}

// wholeValues drops the object that was being read when the text broke off: a
// top value, or an item of an array or of a List.
func wholeValues(open []*Node) []*Node {
	holder := open[0]
	for i := 1; i < len(open) && i <= 2; i++ {
		if open[i].Kind == List {
			holder = open[i]
			break
		}
	}
	if holder != open[len(open)-1] {
		holder.Children = holder.Children[:len(holder.Children)-1]
	}
	return open[0].Children
}

// jsonTokens adds a position to each token of the standard decoder.
type jsonTokens struct {
	decoder                 *json.Decoder
	file                    string
	text                    []byte
	offset, line, lineStart int
}

func newJSONTokens(file string, text []byte) *jsonTokens {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return &jsonTokens{decoder: decoder, file: file, text: text, line: 1}
}

func (t *jsonTokens) next() (json.Token, finding.Position, error) {
	isGap := func(c byte) bool { return c <= ' ' || c == ',' || c == ':' }
	for end := int(t.decoder.InputOffset()); t.offset < len(t.text) && (t.offset < end || isGap(t.text[t.offset])); t.offset++ {
		if t.text[t.offset] == '\n' {
			t.line, t.lineStart = t.line+1, t.offset+1
		}
	}
	token, err := t.decoder.Token()
	return token, finding.Position{File: t.file, Line: t.line, Column: t.offset - t.lineStart + 1}, err
}
