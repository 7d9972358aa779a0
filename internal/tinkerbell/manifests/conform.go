package manifests

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// maxEntries bounds each map and list inside an object.
const maxEntries = 1000

// conformer gives each field of an object the type that its form asks for, and
// removes those that do not fit. So an unquoted 24.10 or 0123 stays the text that
// was typed. Its findings quote no value, which could be a password.
type conformer struct {
	object   string
	path     finding.Path
	findings finding.List
}

func (c *conformer) report(at finding.Position, code finding.Code, format string, args ...any) {
	c.findings = append(c.findings, finding.Place{Position: at, Machine: c.object, Field: slices.Clone(c.path)}.Finding(code, format, args...))
}

var kindWords = map[reflect.Kind]string{
	reflect.String: "text", reflect.Int64: "a whole number", reflect.Bool: "true or false",
	reflect.Slice: "a list", reflect.Map: "a map", reflect.Struct: "a map",
}

// conform changes the node in place, and reports whether it is to be kept.
func (c *conformer) conform(node *document.Node, f *form) bool {
	switch {
	case node.Kind == document.Null:
		return false
	case f.kind == reflect.Invalid:
		node.Kind, node.Raw, node.Children = document.Bool, strconv.FormatBool(len(node.Children) > 0 || node.Raw != ""), nil
	case len(node.Children) > maxEntries:
		c.report(node.At, finding.Limit, "has more entries than the limit of %d", maxEntries)
		return false
	case node.IsMap() && (f.kind == reflect.Struct || f.kind == reflect.Map):
		c.fields(node, f)
	case node.Kind == document.List && f.kind == reflect.Slice:
		c.items(node, f.item)
	case !node.IsScalar() || !retype(node, f.kind):
		c.report(node.At, finding.InvalidValue, "must be %s", kindWords[f.kind])
		return false
	}
	return true
}

// retype reads a scalar as the kind that its field has.
func retype(node *document.Node, kind reflect.Kind) (fits bool) {
	switch kind {
	case reflect.String:
		fits, node.Kind = node.Kind != document.Tagged, document.Text
	case reflect.Int64:
		// As for kubectl, 0644 is octal, unless it is in quotes.
		digits, isFloat := strings.CutSuffix(node.Raw, ".0")
		base := 10
		if node.Kind == document.Number && !isFloat {
			base = 0
		}
		n, err := strconv.ParseInt(digits, base, 64)
		fits, node.Kind, node.Raw = err == nil, document.Number, strconv.FormatInt(n, 10)
	case reflect.Bool:
		word := strings.ToLower(node.Raw)
		truth := slices.Contains([]string{"true", "yes", "y", "on"}, word)
		fits = truth || slices.Contains([]string{"false", "no", "n", "off"}, word)
		node.Kind, node.Raw = document.Bool, strconv.FormatBool(truth)
	}
	return fits
}

func (c *conformer) items(list *document.Node, f *form) {
	kept := list.Children[:0]
	for i, item := range list.Children {
		c.path = append(c.path, strconv.Itoa(i))
		if item.Kind == document.Null {
			c.report(item.At, finding.MissingField, "is empty")
		}
		if c.conform(item, f) {
			kept = append(kept, item)
		} else if f.kind == reflect.Struct {
			// The second disk must not move up to be the one that is erased.
			kept = append(kept, &document.Node{At: item.At})
		}
		c.path = c.path[:len(c.path)-1]
	}
	list.Children = kept
}

func (c *conformer) fields(parent *document.Node, f *form) {
	seen := make([]string, 0, 16)
	parent.Children = slices.DeleteFunc(parent.Children, func(field *document.Node) bool {
		c.path = append(c.path, field.Key)
		keep := c.field(field, f, slices.Contains(seen, field.Key))
		seen, c.path = append(seen, field.Key), c.path[:len(c.path)-1]
		return !keep
	})
}

func (c *conformer) field(field *document.Node, parent *form, repeated bool) (keep bool) {
	f := parent.item
	if parent.kind == reflect.Struct {
		f = parent.fields[field.Key]
	}
	switch {
	case repeated:
		c.report(field.KeyAt(), finding.Duplicate, "is given twice")
	case field.OddKey:
		c.report(field.KeyAt(), finding.InvalidKey, "has a key that is not text")
	case f == nil:
		// A missing space runs a key and its value together.
		if name, _, joined := strings.Cut(field.Key, ":"); joined {
			c.path[len(c.path)-1] = name + ":..."
		}
		c.report(field.KeyAt(), finding.UnknownField, "unknown or obsolete field%s", finding.Suggest(field.Key, slices.Collect(maps.Keys(parent.fields))))
	case c.conform(field, f):
		// Later findings about a map or a list point at its key.
		if !field.IsScalar() {
			field.At = field.KeyAt()
		}
		return !f.skipEmpty || field.Raw != ""
	}
	return false
}
