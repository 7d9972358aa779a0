package values

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/document/text"
	"wrought.dev/wrought/internal/finding"
)

// yamlReading walks YAML nodes. The library's own decoding into a map takes
// quadratic time, and turns 0123 into 83.
type yamlReading struct {
	*reading
	// budget is how many more nodes aliases may expand to.
	budget  int
	stopped bool
}

// CUE, and so Timoni, reads 0089 as text, since it is not octal.
var paddedDigits = regexp.MustCompile(`^[-+]?0[0-9_]+$`)

func readYAML(r *reading, wanted *place) any {
	decoder := yaml.NewDecoder(bytes.NewReader(r.text))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			line, cause := text.YAMLSyntaxError(r.text, err)
			r.report(finding.Position{Line: line}, "not valid YAML: %s", cause)
			return nil
		}
		switch content := document.Content[0]; {
		case content.ShortTag() == "!!null":
		case root == nil:
			root = content
		default:
			r.report(yamlPosition(content), "a second YAML document starts here; a values file holds one")
			return nil
		}
	}
	if root == nil {
		return nil
	}

	y := &yamlReading{reading: r, budget: 1_000_000 + 4*len(r.text)}
	document := y.value(root, wanted, 0)
	if y.stopped {
		return nil
	}
	top, _ := document.(Tree)
	_, hasValues := top["values"]
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		// People keep the values' anchors under a key of their own.
		if key := root.Content[i]; !hasValues || key.Value == "values" || !hasAnchor(root.Content[i+1]) || slices.Contains(Sections, key.Value) {
			r.top[key.Value] = yamlPosition(key)
		}
	}
	return document
}

func yamlPosition(node *yaml.Node) finding.Position {
	return finding.Position{Line: node.Line, Column: node.Column}
}

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

func (y *yamlReading) value(node *yaml.Node, wanted *place, depth int) any {
	y.budget--
	switch {
	case y.stopped:
		return nil
	case depth > maxDepth:
		y.stopped = true
		y.reportDepth(yamlPosition(node))
		return nil
	case y.budget < 0:
		y.stopped = true
		y.report(yamlPosition(node), "aliases expand to far more than the file holds; use a model or a pool")
		return nil
	}

	switch node.Kind {
	case yaml.AliasNode:
		return y.value(node.Alias, wanted, depth+1)
	case yaml.MappingNode:
		return y.mapping(node, wanted, depth)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = y.value(item, wanted.sight(y.file, strconv.Itoa(i), yamlPosition(item), yamlPosition(item)), depth+1)
		}
		return items
	}
	return y.scalar(node)
}

func (y *yamlReading) scalar(node *yaml.Node) any {
	switch tag := node.ShortTag(); {
	case tag == "!!str", tag == "!!timestamp", tag == "!!float" && paddedDigits.MatchString(node.Value):
		return node.Value
	case tag == "!!int", tag == "!!float":
		return number(node.Value)
	case tag == "!!bool":
		return strings.EqualFold(node.Value, "true")
	case tag != "!!null":
		y.report(yamlPosition(node), "a YAML tag has no meaning here; if this is text, put it in quotes")
		return node.Value
	}
	return nil
}

func (y *yamlReading) mapping(node *yaml.Node, wanted *place, depth int) Tree {
	tree := make(Tree, len(node.Content)/2)
	var inherited Tree
	var firstAt map[string]finding.Position
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if key.ShortTag() == "!!merge" {
			inherited = y.merged(value, wanted, depth)
			for name := range inherited {
				// YAML lets the key win, and Timoni the anchor.
				if _, ok := tree[name]; ok {
					y.report(yamlPosition(key), "<< comes after %s, which it also sets; move << to the top of the map", name)
				}
			}
			continue
		}
		if isLoneKey(node, key, value) {
			y.report(yamlPosition(key), "a key has no value; write key: value with the space, and put text with a comma in quotes")
			continue
		}
		name, ok := y.key(key)
		if !ok {
			continue
		}
		if _, repeated := tree[name]; repeated {
			if firstAt == nil {
				firstAt = firstPositions(node)
			}
			y.reportRepeat(name, yamlPosition(key), firstAt[name])
			continue
		}
		at := yamlPosition(key)
		if value.Kind == yaml.ScalarNode && value.Value != "" {
			at = yamlPosition(value)
		}
		tree[name] = y.value(value, wanted.sight(y.file, name, yamlPosition(key), at), depth+1)
	}
	for name, value := range inherited {
		if _, ok := tree[name]; !ok {
			tree[name] = value
		}
	}
	return tree
}

// isLoneKey finds {a:b}, {a b} and the c of {a: b,c}. YAML takes each for a key
// with no value, which a finding would then print.
func isLoneKey(mapping, key, value *yaml.Node) bool {
	if mapping.Style&yaml.FlowStyle == 0 || key.Kind != yaml.ScalarNode || value.Value != "" || value.ShortTag() != "!!null" {
		return false
	}
	return !slices.Contains(Sections, key.Value) && key.Value != "values"
}

func firstPositions(mapping *yaml.Node) map[string]finding.Position {
	positions := map[string]finding.Position{}
	for i := len(mapping.Content) - 2; i >= 0; i -= 2 {
		positions[mapping.Content[i].Value] = yamlPosition(mapping.Content[i])
	}
	return positions
}

func (y *yamlReading) key(node *yaml.Node) (string, bool) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind == yaml.ScalarNode {
		switch y.scalar(node).(type) {
		case string, int64:
			return node.Value, true
		}
	}
	y.report(yamlPosition(node), "YAML does not read this key as text; put it in quotes")
	return "", false
}

// merged returns the keys that << brings in. Of several maps, the first wins.
func (y *yamlReading) merged(node *yaml.Node, wanted *place, depth int) Tree {
	sources := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		sources = node.Content
	}
	all := Tree{}
	for _, source := range slices.Backward(sources) {
		tree, ok := y.value(source, wanted, depth+1).(Tree)
		if !ok && !y.stopped {
			y.report(yamlPosition(source), "<< takes a map or a list of maps")
		}
		for name, value := range tree {
			all[name] = value
		}
	}
	return all
}
