package crdfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gobuffalo/flect"
	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/cuegen/model"
)

// source is one document of a file. It is parsed a second time, with positions,
// only when there is something to report.
type source struct {
	path       string
	text       []byte
	linesAbove int
	root       func() *yaml.Node
}

func newSource(path string, text []byte, linesAbove int) *source {
	d := &source{path: path, text: text, linesAbove: linesAbove}
	d.root = sync.OnceValue(func() *yaml.Node {
		var node yaml.Node
		if yaml.Unmarshal(d.inPlace(), &node) != nil || len(node.Content) == 0 {
			return &yaml.Node{} // positions then name only the file
		}
		return node.Content[0]
	})
	return d
}

// inPlace pads the text, so that a parser counts lines from the top of the file.
func (d *source) inPlace() []byte {
	return append(bytes.Repeat([]byte("\n"), d.linesAbove), d.text...)
}

// place is a node in a document.
type place struct {
	source *source
	path   []string
	// words are the kind and the fields on the way here, from which a name is made.
	words []string
}

// element stands in a path for items or additionalProperties, whichever is there.
const element = "\x00"

func (p place) below(path ...string) place {
	p.path = slices.Concat(p.path, path)
	return p
}

// find returns the deepest node on the path that exists, and its line.
func (p place) find() (*yaml.Node, model.Position) {
	node := p.source.root()
	line := node.Line
	for _, name := range p.path {
		key, value := child(node, name)
		if key == nil {
			break
		}
		node, line = value, key.Line
	}
	return node, model.Position{File: p.source.path, Line: line}
}

func child(node *yaml.Node, name string) (key, value *yaml.Node) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(name); err == nil && i < len(node.Content) {
			return node.Content[i], node.Content[i]
		}
		return nil, nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if key := pair[0].Value; key == name || name == element && (key == "items" || key == "additionalProperties") {
			return pair[0], pair[1]
		}
	}
	return nil, nil
}

func (p place) Position(keyword string) model.Position {
	_, position := p.below(keyword).find()
	return position
}

func (p place) RulePosition(rule string) model.Position {
	rules, position := p.below("x-kubernetes-validations").find()
	for _, entry := range rules.Content {
		if key, value := child(entry, "rule"); key != nil && value.Value == rule {
			position.Line = key.Line
		}
	}
	return position
}

func (place) FieldOrder() []string { return nil }

func (place) Key() *model.Named { return nil }

func (p place) Field(name string) model.Origin {
	p.words = append(slices.Clip(p.words), name)
	return p.below("properties", name)
}

func (p place) Element() model.Origin {
	p.words = slices.Clone(p.words)
	p.words[len(p.words)-1] = flect.Singularize(p.words[len(p.words)-1])
	return p.below(element)
}

// Named makes a type of every object with fields. Equal objects share one, which undoes the CRD's inlining.
func (p place) Named(props *model.Props) *model.Named {
	if len(props.Properties) == 0 {
		return nil
	}
	shared := *props
	shared.Description, shared.Default, shared.Nullable = "", nil, false
	text, _ := json.Marshal(shared) // it was decoded from JSON
	sum := sha256.Sum256(text)

	named := &model.Named{ID: string(sum[:]), Props: &shared, Origin: p}
	for first := len(p.words) - 1; first > 0; first-- {
		named.Names = append(named.Names, pascalCase(p.words[:1])+pascalCase(p.words[first:]))
	}
	return named
}

var word = regexp.MustCompile(`[a-zA-Z0-9]+`)

func pascalCase(names []string) string {
	var name strings.Builder
	for _, w := range word.FindAllString(strings.Join(names, " "), -1) {
		name.WriteString(strings.ToUpper(w[:1]) + w[1:])
	}
	return name.String()
}
