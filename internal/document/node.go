package document

import (
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
)

// Kind is what a Node holds.
type Kind uint8

// The kinds of Node. All from Null on are scalars.
const (
	Map Kind = iota
	List
	Null
	Text
	Number
	Bool
	// Tagged is a YAML scalar with a tag such as !secret or !!binary.
	Tagged
)

// Node is a scalar, a list, or a map whose fields keep their order. The zero Node
// is an empty map. Methods that read take a nil Node as absent.
type Node struct {
	// Key is the node's name in its map.
	Key string
	// At is where the value is written.
	At finding.Position
	// Raw is a scalar as it was typed, less its quotes, so 24.10 is not yet 24.1.
	Raw      string
	Children []*Node
	Kind     Kind
	// OddKey says that the key is a YAML list, map or alias.
	OddKey bool

	// literal says that the value is spelt out at At, in one token.
	literal bool
	// block says that the lines of the text are those of the file after At.
	block bool
	// drained says that a child was taken.
	drained bool
	// The key's position is kept small, since a fleet has millions of nodes.
	keyLine, keyColumn int32
}

// KeyAt is where the node's key is written. For an item of a list it is At.
func (n *Node) KeyAt() finding.Position {
	if n.keyLine == 0 {
		return n.At
	}
	return finding.Position{File: n.At.File, Line: int(n.keyLine), Column: int(n.keyColumn)}
}

func (n *Node) setKey(key string, at finding.Position) {
	n.Key, n.keyLine, n.keyColumn = key, int32(at.Line), int32(at.Column)
}

// LineAt is where a line of the node's text is, as near as can be told.
func (n *Node) LineAt(line int) finding.Position {
	if n.block && n.literal {
		return finding.Position{File: n.At.File, Line: n.At.Line + line}
	}
	return n.ShownAt()
}

// ShownAt is where to point at a wrong value: at a literal, or else at its key.
func (n *Node) ShownAt() finding.Position {
	if n.literal {
		return n.At
	}
	return n.KeyAt()
}

// Get returns the field at path.
func (n *Node) Get(path ...string) *Node {
	for _, key := range path {
		i := n.index(key)
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.All(), func(child *Node) bool { return child.Key == key })
}

// Step returns a map's field or a list's item, by one step of a finding.Path.
func (n *Node) Step(step string) *Node {
	if n == nil || n.Kind != List {
		return n.Get(step)
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Children) {
		return n.Children[i]
	}
	return nil
}

// Nearest follows a path as far as it leads, and says whether that is to its end.
func (n *Node) Nearest(path finding.Path) (nearest *Node, exact bool) {
	for _, step := range path {
		next := n.Step(step)
		if next == nil {
			return n, false
		}
		n = next
	}
	return n, true
}

// All returns the items of a list or the fields of a map.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Filled returns n, or nil if it has no children.
func (n *Node) Filled() *Node {
	if len(n.All()) == 0 {
		return nil
	}
	return n
}

func (n *Node) is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsMap says whether n has fields, or could have.
func (n *Node) IsMap() bool { return n.is(Map) }

// IsScalar says whether n is there, and is neither a map nor a list.
func (n *Node) IsScalar() bool { return n != nil && n.Kind >= Null }

// Typed returns a scalar of any kind as it was typed.
func (n *Node) Typed() string {
	if n == nil {
		return ""
	}
	return n.Raw
}

// Text returns a text's value.
func (n *Node) Text() string {
	if !n.is(Text) {
		return ""
	}
	return n.Raw
}

// Int returns a whole number's value.
func (n *Node) Int() (value int64) {
	if n.is(Number) {
		value, _ = strconv.ParseInt(n.Raw, 10, 64)
	}
	return value
}

// Bool returns a bool's value.
func (n *Node) Bool() bool { return n.is(Bool) && strings.EqualFold(n.Raw, "true") }

// Equal says whether two nodes hold the same data. Two absent ones do.
func (n *Node) Equal(other *Node) bool {
	if n.IsScalar() && other.IsScalar() {
		return n.Kind == other.Kind && n.Raw == other.Raw
	}
	return n.Fingerprint() == other.Fingerprint()
}

// Fingerprint is equal for equal data, whatever the order of its maps.
func (n *Node) Fingerprint() string {
	switch {
	case n.is(Text):
		return strconv.Itoa(len(n.Raw)) + ":" + n.Raw
	case n == nil || n.IsScalar():
		return n.Typed()
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = strconv.Quote(child.Key) + child.Fingerprint()
	}
	if n.Kind == List {
		return "[" + strings.Join(parts, ",") + "]"
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ",") + "}"
}
