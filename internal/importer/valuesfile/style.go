package valuesfile

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/document"
)

// lineBudget is how much text a map or a list may put on one line.
const lineBudget = 72

// styled chooses how the encoder writes a node whose children are at a depth.
func styled(node *document.Node, depth int, style yaml.Style) *yaml.Node {
	switch {
	case node.Kind == document.Text:
		return text(node.Raw)
	case node.IsScalar():
		return &yaml.Node{Kind: yaml.ScalarNode, Value: node.Raw}
	}
	out := &yaml.Node{Kind: yaml.SequenceNode, Style: style}
	for _, child := range node.Children {
		if node.IsMap() {
			out.Content = append(out.Content, text(child.Key))
		}
		childStyle := style
		// The fields of a machine or a shared part get a line each.
		if depth > 2 && width(child, 2) <= lineBudget {
			childStyle = yaml.FlowStyle
		}
		out.Content = append(out.Content, styled(child, depth+1, childStyle))
	}
	if node.IsMap() {
		out.Kind = yaml.MappingNode
	}
	return out
}

// width is about how wide a node is on one line, if it has at most levels. A
// map with several maps in it reads better on several.
func width(node *document.Node, levels int) int {
	switch text, isText := node.Raw, node.Kind == document.Text; {
	case isText && !strings.Contains(text, "\n"):
		return len(text)
	case isText, !node.IsScalar() && levels == 0:
		return lineBudget + 1
	case node.IsScalar():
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

func text(value string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value, Style: yaml.DoubleQuotedStyle}
	switch {
	case plain.MatchString(value) && !slices.Contains(reserved, strings.ToLower(value)):
		node.Style = 0
	case block.MatchString(value):
		node.Style = yaml.LiteralStyle
	}
	return node
}
