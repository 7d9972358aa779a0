package source

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/tree"
)

const (
	// maxEntries bounds each map and list inside an object.
	maxEntries = 1000
	// maxDepth bounds lists of lists of objects, and merges of merges.
	maxDepth = 64
)

// walker reads the objects of one document. Since it knows what each field is
// for, an unquoted 24.10 or 0123 stays the text that was typed. Its findings
// quote no value, which could be a password.
type walker struct {
	*Inventory
	file string
	// linesBefore is how many lines of the file precede the document.
	linesBefore int
	// whole is the place of every node of a document that is in no file.
	whole *finding.Position
	// budget is how many more nodes aliases may expand to.
	budget int

	object string
	path   []string
}

func newWalker(into *Inventory, file string, linesBefore, size int) *walker {
	return &walker{Inventory: into, file: file, linesBefore: linesBefore, budget: 100_000 + 4*size}
}

func (w *walker) at(node *yaml.Node) finding.Position {
	if w.whole != nil {
		return *w.whole
	}
	return finding.Position{File: w.file, Line: w.linesBefore + node.Line, Column: node.Column}
}

func (w *walker) fault(node *yaml.Node, format string, args ...any) {
	w.Fault(w.at(node), w.object, strings.Join(w.path, "."), format, args...)
}

// visit follows an alias. It returns nil once the budget is spent.
func (w *walker) visit(node *yaml.Node, depth int) *yaml.Node {
	if w.budget--; w.budget == 0 || w.budget > 0 && depth > maxDepth {
		w.budget = 0
		w.fault(node, "nests more deeply than the limit of %d levels, or has aliases that expand to far more than the file holds", maxDepth)
	}
	switch {
	case w.budget <= 0:
		return nil
	case node.Kind == yaml.AliasNode:
		return node.Alias
	}
	return node
}

// entries yields a map's own keys and values, and then those that << brings in.
func (w *walker) entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, entry] {
	return func(yield func(*yaml.Node, entry) bool) { w.yieldEntries(mapping, 0, yield) }
}

type entry struct {
	value     *yaml.Node
	inherited bool
}

func (w *walker) yieldEntries(node *yaml.Node, depth int, yield func(*yaml.Node, entry) bool) bool {
	if node = w.visit(node, depth); node == nil {
		return false
	}
	var merged []*yaml.Node
	if node.Kind == yaml.SequenceNode && depth > 0 {
		merged = node.Content
	}
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		w.budget = max(w.budget-1, 1)
		if key, value := node.Content[i], node.Content[i+1]; key.Tag == "!!merge" {
			merged = append(merged, value)
		} else if !yield(key, entry{value, depth > 0}) {
			return false
		}
	}
	return !slices.ContainsFunc(merged, func(other *yaml.Node) bool { return !w.yieldEntries(other, depth+1, yield) })
}

// field returns a map's value for a key, or an empty node.
func (w *walker) field(mapping *yaml.Node, name string) *yaml.Node {
	for key, e := range w.entries(mapping) {
		if key.Value == name {
			if value := w.visit(e.value, 0); value != nil {
				return value
			}
		}
	}
	return &yaml.Node{}
}

var kindWords = map[reflect.Kind]string{
	reflect.String: "text", reflect.Int64: "a whole number", reflect.Bool: "true or false",
	reflect.Slice: "a list", reflect.Map: "a map", reflect.Struct: "a map",
}

// read returns nil for a node that is null or of the wrong kind.
func (w *walker) read(written *yaml.Node, f *form) *tree.Node {
	node := w.visit(written, 0)
	if node == nil || node.Tag == "!!null" {
		return nil
	}
	out := &tree.Node{At: w.at(written)}
	switch {
	case f.kind == reflect.Invalid:
		out.Value = len(node.Content) > 0 || node.Value != ""
	case len(node.Content) > 2*maxEntries || node.Kind == yaml.SequenceNode && len(node.Content) > maxEntries:
		w.fault(written, "has more entries than the limit of %d", maxEntries)
		return nil
	case node.Kind == yaml.MappingNode && (f.kind == reflect.Struct || f.kind == reflect.Map):
		w.readFields(node, f, out)
	case node.Kind == yaml.SequenceNode && f.kind == reflect.Slice:
		out.IsList = true
		for i, item := range node.Content {
			w.path = append(w.path, strconv.Itoa(i))
			if item.Tag == "!!null" {
				w.fault(item, "is empty")
			}
			if child := w.read(item, f.item); child != nil {
				out.Children = append(out.Children, child)
			} else if f.item.kind == reflect.Struct {
				// The second disk must not move up to be the one that is erased.
				out.Children = append(out.Children, &tree.Node{At: w.at(item)})
			}
			w.path = w.path[:len(w.path)-1]
		}
	default:
		if out.Value = scalar(node, f.kind); out.Value == nil {
			w.fault(written, "must be %s", kindWords[f.kind])
			return nil
		}
	}
	return out
}

func scalar(node *yaml.Node, kind reflect.Kind) any {
	if node.Kind != yaml.ScalarNode {
		return nil
	}
	switch kind {
	case reflect.String:
		if node.Tag == "!!binary" || !strings.HasPrefix(node.Tag, "!!") {
			return nil
		}
		return node.Value
	case reflect.Int64:
		// As for kubectl, 0644 is octal, unless it is in quotes.
		base := 10
		if node.Tag == "!!int" {
			base = 0
		}
		if n, err := strconv.ParseInt(strings.TrimSuffix(node.Value, ".0"), base, 64); err == nil {
			return n
		}
	case reflect.Bool:
		switch strings.ToLower(node.Value) {
		case "true", "yes", "y", "on":
			return true
		case "false", "no", "n", "off":
			return false
		}
	}
	return nil
}

func (w *walker) readFields(node *yaml.Node, f *form, out *tree.Node) {
	out.Children = make([]*tree.Node, 0, len(node.Content)/2)
	seen := make([]string, 0, 16)
	for key, e := range w.entries(node) {
		w.path = append(w.path, key.Value)
		field := f.item
		if f.kind == reflect.Struct {
			field = f.fields[key.Value]
		}
		switch {
		case len(seen) > maxEntries:
			w.budget = 1
			w.visit(key, 0)
		case slices.Contains(seen, key.Value):
			if !e.inherited {
				w.fault(key, "is given twice")
			}
		case key.Kind != yaml.ScalarNode:
			w.fault(key, "has a key that is not text")
		case field == nil:
			// A missing space runs a key and its value together.
			if name, _, joined := strings.Cut(key.Value, ":"); joined {
				w.path[len(w.path)-1] = name + ":..."
			}
			w.fault(key, "unknown or obsolete field%s", finding.Suggest(key.Value, slices.Collect(maps.Keys(f.fields))))
		default:
			if child := w.read(e.value, field); child != nil && (child.Value != "" || !field.skipEmpty) {
				if child.Key = key.Value; child.Value == nil {
					child.At = w.at(key)
				}
				out.Children = append(out.Children, child)
			}
		}
		seen, w.path = append(seen, key.Value), w.path[:len(w.path)-1]
		if w.budget <= 0 {
			return
		}
	}
}
