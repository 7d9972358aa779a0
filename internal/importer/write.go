package importer

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"

	"wrought.dev/wrought/internal/importer/tree"
)

const (
	// partsAtOnce is how many machines or shared parts one goroutine encodes.
	partsAtOnce = 100
	// lineBudget is how much text a map or a list may put on one line.
	lineBudget = 72
)

// WriteValues writes the fleet's values as YAML.
func (r *Result) WriteValues(w io.Writer) error {
	// Each piece is a whole document, less the lines that an earlier piece wrote.
	type piece struct {
		field    *tree.Node
		repeated int
		text     []byte
	}
	var pieces []*piece
	for _, field := range r.values.Children {
		repeated := min(len(pieces), 1)
		if field.Value != nil {
			pieces = append(pieces, &piece{field: field, repeated: repeated})
		}
		for parts := range slices.Chunk(field.Children, partsAtOnce) {
			pieces = append(pieces, &piece{field: &tree.Node{Key: field.Key, Children: parts}, repeated: repeated})
			repeated = 2
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range pieces {
		group.Go(func() error {
			text, err := encode(&tree.Node{Children: []*tree.Node{{Key: "values", Children: []*tree.Node{p.field}}}})
			if err == nil {
				p.text = bytes.SplitN(text, []byte("\n"), p.repeated+1)[p.repeated]
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}

	var all []byte
	if r.namespace != "" {
		all = fmt.Appendf(all, "# These machines belong in the namespace %q: pass it with -n.\n", r.namespace)
	}
	for _, p := range pieces {
		all = append(all, p.text...)
	}
	_, err := w.Write(all)
	return err
}

func encode(document *tree.Node) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(syntax(document, 0)); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return text.Bytes(), err
}

func syntax(node *tree.Node, depth int) *yaml.Node {
	switch value := node.Value.(type) {
	case string:
		return textSyntax(value)
	case bool, int64:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
	}
	out := &yaml.Node{Kind: yaml.MappingNode}
	if node.IsList {
		out.Kind = yaml.SequenceNode
	}
	for _, child := range node.Children {
		if !node.IsList {
			out.Content = append(out.Content, textSyntax(child.Key))
		}
		out.Content = append(out.Content, syntax(child, depth+1))
	}
	// The fields of a machine or a shared part get a line each.
	if depth > 3 && width(node, 2) <= lineBudget {
		out.Style = yaml.FlowStyle
	}
	return out
}

// width is about how wide a node is on one line, if it has at most levels. A
// map with several maps in it reads better on several.
func width(node *tree.Node, levels int) int {
	switch text, isText := node.Value.(string); {
	case isText && !strings.Contains(text, "\n"):
		return len(text)
	case isText, node.Value == nil && levels == 0:
		return lineBudget + 1
	case node.Value != nil:
		return 5
	}
	total := 2
	for _, child := range node.Children {
		if child.IsMap() && (len(node.Children) > 1 || node.Key == "attributes" || node.Key == "instance" || node.Key == "interfaces") {
			return lineBudget + 1
		}
		total += len(child.Key) + 4 + width(child, levels-1)
	}
	return total
}

var (
	// plain matches text that no version of YAML reads as anything else: a word
	// or a path, or an IPv4 address or network.
	plain    = regexp.MustCompile(`^([a-zA-Z/][-\w./]*|\d+\.\d+\.\d+\.\d+(/\d+)?)$`)
	reserved = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	// block matches lines that a literal block gives back exactly.
	block = regexp.MustCompile(`^[!-~][ -~\t]*(\n+[ -~\t]+)+\n?$`)
)

func textSyntax(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	switch {
	case plain.MatchString(text) && (len(text) > 5 || !slices.Contains(reserved, strings.ToLower(text))):
	case block.MatchString(text):
		node.Style = yaml.LiteralStyle
	default:
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
