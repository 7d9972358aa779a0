package importer

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
)

// The YAML library's encoder is not used. It puts a whole script on one line if
// any of its lines ends in a space, and escapes emoji. Given 10,000 machines at
// once, it also takes a third more memory. Go's quoting is YAML's too.

// lineBudget is how much text a map or a list may put on one line.
const lineBudget = 72

// WriteValues writes the fleet's values as YAML.
func (r *Result) WriteValues(w io.Writer) error {
	var text []byte
	if r.namespace != "" {
		text = fmt.Appendf(text, "# These machines belong in the namespace %q: pass it with -n.\n", r.namespace)
	}
	_, err := w.Write(appendBlock(append(text, "values:\n"...), r.values, 1))
	return err
}

// appendBlock adds a line for each field or item of a node.
func appendBlock(text []byte, node *document.Node, depth int) []byte {
	indent := strings.Repeat("  ", depth)
	for _, child := range node.Children {
		start := len(text)
		if text = append(text, indent...); node.Kind == document.List {
			text = append(text, '-')
		} else {
			text = append(appendText(text, child.Key), ':')
		}

		switch lines := child.Text(); {
		case strings.Contains(lines, "\n") && block.MatchString(lines):
			text = appendLiteral(text, lines, indent+"  ")
		// The fields of a machine or a shared part get a line each.
		case child.Filled() == nil || depth > 2 && width(child, 2) <= lineBudget:
			text = append(appendFlow(append(text, ' '), child), '\n')
		case node.Kind == document.List:
			// An item's first field shares the line of its dash.
			text = appendBlock(text[:start], child, depth+1)
			text[start+len(indent)] = '-'
		default:
			text = appendBlock(append(text, '\n'), child, depth+1)
		}
	}
	return text
}

func appendLiteral(text []byte, lines, indent string) []byte {
	text = append(text, " |"...)
	lines, ended := strings.CutSuffix(lines, "\n")
	if !ended {
		text = append(text, '-')
	}
	for line := range strings.SplitSeq(lines, "\n") {
		if text = append(text, '\n'); line != "" {
			text = append(append(text, indent...), line...)
		}
	}
	return append(text, '\n')
}

func appendFlow(text []byte, node *document.Node) []byte {
	switch {
	case node.Kind == document.Text:
		return appendText(text, node.Raw)
	case node.IsScalar():
		return append(text, node.Raw...)
	}
	brackets := "{}"
	if node.Kind == document.List {
		brackets = "[]"
	}
	text = append(text, brackets[0])
	for i, child := range node.Children {
		if i > 0 {
			text = append(text, ", "...)
		}
		if node.IsMap() {
			text = append(appendText(text, child.Key), ": "...)
		}
		text = appendFlow(text, child)
	}
	return append(text, brackets[1])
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

func appendText(text []byte, value string) []byte {
	if plain.MatchString(value) && (len(value) > 5 || !slices.Contains(reserved, strings.ToLower(value))) {
		return append(text, value...)
	}
	return strconv.AppendQuote(text, value)
}
