package document

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/finding"
)

// YAML reads a file of one document. A key that is in doubt is reported and left
// out. Only the keys in mayBeEmpty may stand alone between braces.
func YAML(file string, text []byte, mayBeEmpty []string) Document {
	y := &yamlReader{file: file, strict: true, mayBeEmpty: mayBeEmpty, maxDepth: MaxDepth, budget: 1_000_000 + 4*len(text), keys: keyIndex{}}
	documents, err := parseYAML(bytes.NewReader(text))
	documents = slices.DeleteFunc(documents, func(root *yaml.Node) bool { return root.ShortTag() == "!!null" })
	switch {
	case len(documents) > 1:
		y.report(y.at(documents[1]), finding.Syntax, "a second YAML document starts here; a values file holds one")
	case err != nil:
		line, cause := yamlSyntaxError(text, err)
		y.report(finding.Position{File: file, Line: line}, finding.Syntax, "not valid YAML: %s", cause)
	case len(documents) == 1:
		y.TopKeys = y.topKeys(documents[0])
		if root := y.node(documents[0], 0); !y.stopped {
			y.Root = root
		}
	}
	return y.Document
}

// parseYAML returns the documents up to the first error.
func parseYAML(source io.Reader) (roots []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(source); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return roots, err
		}
		roots = append(roots, document.Content[0])
	}
}

// yamlReader turns the parser's nodes into Nodes, with aliases and merge keys
// expanded. The library's own decoding takes quadratic time, and turns 0123 into 83.
type yamlReader struct {
	Document
	file        string
	linesBefore int
	// strict reports and leaves out what is in doubt. Without it, all is kept.
	strict     bool
	mayBeEmpty []string

	maxDepth int
	// budget is how many more nodes aliases may expand to.
	budget  int
	stopped bool
	keys    keyIndex
}

func (y *yamlReader) at(node *yaml.Node) finding.Position {
	return finding.Position{File: y.file, Line: y.linesBefore + node.Line, Column: node.Column}
}

func (y *yamlReader) topKeys(root *yaml.Node) map[string]TopKey {
	keys := map[string]TopKey{}
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		keys[root.Content[i].Value] = TopKey{At: y.at(root.Content[i]), HasAnchor: hasAnchor(root.Content[i+1])}
	}
	return keys
}

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

func (y *yamlReader) node(from *yaml.Node, depth int) *Node {
	if !y.withinLimits(from, depth) {
		return &Node{Kind: Null}
	}
	if from.Kind == yaml.AliasNode {
		node := y.node(from.Alias, depth+1)
		node.At, node.literal = y.at(from), false
		return node
	}
	node := &Node{At: y.at(from)}
	switch from.Kind {
	case yaml.MappingNode:
		y.fields(node, from, depth)
	case yaml.SequenceNode:
		node.Kind, node.Children = List, make([]*Node, len(from.Content))
		for i, item := range from.Content {
			node.Children[i] = y.node(item, depth+1)
		}
	default:
		node.Kind, node.Raw, node.literal = y.scalarKind(from), from.Value, from.Value != ""
		node.block = from.Style&yaml.LiteralStyle != 0
	}
	return node
}

func (y *yamlReader) withinLimits(node *yaml.Node, depth int) bool {
	if y.budget--; y.stopped || depth <= y.maxDepth && y.budget >= 0 {
		return !y.stopped
	}
	switch y.stopped = true; {
	case !y.strict:
		y.Findings = append(y.Findings, StreamTooLarge(y.at(node)))
	case depth > y.maxDepth:
		y.Findings = append(y.Findings, NestsTooDeeply(y.at(node)))
	default:
		y.report(y.at(node), finding.Limit, "aliases expand to far more than the file holds; use a model or a pool")
	}
	return false
}

// CUE, and so Timoni, reads 0089 as text, since it is not octal.
var paddedDigits = regexp.MustCompile(`^[-+]?0[0-9_]+$`)

func (y *yamlReader) scalarKind(node *yaml.Node) Kind {
	switch tag := node.ShortTag(); {
	case tag == "!!str", tag == "!!timestamp", tag == "!!float" && paddedDigits.MatchString(node.Value):
		return Text
	case tag == "!!int", tag == "!!float":
		return Number
	case tag == "!!bool":
		return Bool
	case tag == "!!null":
		return Null
	case y.strict:
		y.report(y.at(node), finding.Syntax, "a YAML tag has no meaning here; if this is text, put it in quotes")
	case tag == "!!binary" || !strings.HasPrefix(tag, "!!"):
		return Tagged
	}
	return Text
}

// fields gives a map its own fields, and then those that << brings in.
func (y *yamlReader) fields(into *Node, from *yaml.Node, depth int) {
	into.Children = make([]*Node, 0, len(from.Content)/2)
	var inherited []*Node
	for i := 0; i < len(from.Content) && !y.stopped; i += 2 {
		key, value := from.Content[i], from.Content[i+1]
		name, accepted := key.Value, true
		switch isMerge := key.ShortTag() == "!!merge"; {
		case isMerge && y.strict:
			inherited = y.merged(value, depth)
			y.checkMergeOrder(into, key, inherited)
			continue
		case isMerge:
			inherited = append(inherited, y.merged(value, depth)...)
			continue
		case y.strict:
			name, accepted = y.checkKey(into, from, key, value)
		}
		if accepted {
			field := y.node(value, depth+1)
			field.setKey(name, y.at(key))
			field.OddKey = key.Kind != yaml.ScalarNode
			y.keys.add(into, field)
		}
	}
	y.keys.addMissing(into, inherited)
}

// merged returns the fields that << brings in. Of several maps, the first wins.
func (y *yamlReader) merged(from *yaml.Node, depth int) []*Node {
	sources := []*yaml.Node{from}
	if from.Kind == yaml.SequenceNode {
		sources = from.Content
	}
	all := &Node{}
	for _, source := range sources {
		switch node := y.node(source, depth+1); {
		case node.IsMap():
			y.keys.addMissing(all, node.Children)
		case !y.strict:
			for _, item := range node.Children {
				if item.IsMap() {
					y.keys.addMissing(all, item.Children)
				}
			}
		case !y.stopped:
			y.report(y.at(source), finding.Syntax, "<< takes a map or a list of maps")
		}
	}
	return all.Children
}

// checkMergeOrder refuses a << after a key that it also sets. YAML lets the key
// win, and Timoni the anchor.
func (y *yamlReader) checkMergeOrder(parent *Node, merge *yaml.Node, inherited []*Node) {
	for _, field := range inherited {
		if y.keys.find(parent, field.Key) != nil {
			y.report(y.at(merge), finding.Conflict, "<< comes after %s, which it also sets; move << to the top of the map", field.Key)
		}
	}
}

// checkKey returns a key's name, or reports why the field is left out.
func (y *yamlReader) checkKey(parent *Node, mapping, key, value *yaml.Node) (name string, accepted bool) {
	// YAML takes {a:b}, {a b} and the c of {a: b,c} for a key with no value, which
	// a finding about the key would then print.
	alone := mapping.Style&yaml.FlowStyle != 0 && key.Kind == yaml.ScalarNode && value.Value == "" && value.ShortTag() == "!!null"
	if alone && !slices.Contains(y.mayBeEmpty, key.Value) {
		y.report(y.at(key), finding.Syntax, "a key has no value; write key: value with the space, and put text with a comma in quotes")
		return "", false
	}
	written := y.at(key)
	if key.Kind == yaml.AliasNode {
		key = key.Alias
	}
	if !y.isTextKey(key) {
		y.report(y.at(key), finding.InvalidKey, "YAML does not read this key as text; put it in quotes")
		return "", false
	}
	if first := y.keys.find(parent, key.Value); first != nil {
		y.reportRepeat(written, first)
		return "", false
	}
	return key.Value, true
}

func (y *yamlReader) isTextKey(key *yaml.Node) bool {
	if key.Kind != yaml.ScalarNode {
		return false
	}
	kind := y.scalarKind(key)
	return kind == Text || kind == Number && isPlainNumber(key.Value)
}
