package document

import (
	"slices"
	"strconv"

	"wrought.dev/wrought/internal/finding"
)

// A node keeps its position when it is moved into another tree, so a finding
// about that tree still leads back to the user's line.

// WithText returns a text that stands for n, at n's position. It is nil if n is.
func (n *Node) WithText(text string) *Node { return n.with(Text, text) }

// WithInt is WithText for a whole number.
func (n *Node) WithInt(number int64) *Node { return n.with(Number, strconv.FormatInt(number, 10)) }

// WithBool is WithText for a bool.
func (n *Node) WithBool(truth bool) *Node { return n.with(Bool, strconv.FormatBool(truth)) }

func (n *Node) with(kind Kind, raw string) *Node {
	if n == nil {
		return nil
	}
	return &Node{At: n.At, Kind: kind, Raw: raw}
}

// Take removes the node at path and returns it.
func (n *Node) Take(path ...string) *Node {
	parent := n.Get(path[:len(path)-1]...)
	i := parent.index(path[len(path)-1])
	if i < 0 {
		return nil
	}
	taken := parent.Children[i]
	parent.Children, parent.drained = slices.Delete(parent.Children, i, i+1), true
	return taken
}

// TakeEqual removes the node at path if it holds the same as other.
func (n *Node) TakeEqual(other *Node, path ...string) {
	if n.Get(path...).Equal(other) {
		n.Take(path...)
	}
}

// TakeText removes the node at path if it is that text.
func (n *Node) TakeText(text string, path ...string) {
	n.TakeEqual(&Node{Kind: Text, Raw: text}, path...)
}

// TakeInt removes the node at path if it is that number.
func (n *Node) TakeInt(number int64, path ...string) { n.TakeEqual(n.WithInt(number), path...) }

// Put sets path to child, unless child is nil. It makes the maps on the way.
func (n *Node) Put(child *Node, path ...string) {
	if child == nil {
		return
	}
	for _, key := range path[:len(path)-1] {
		next := n.Get(key)
		if next == nil {
			next = &Node{Key: key, At: child.At}
			n.Children = append(n.Children, next)
		}
		n = next
	}
	child.Key = path[len(path)-1]
	if i := n.index(child.Key); i >= 0 {
		n.Children[i] = child
		return
	}
	n.Children = append(n.Children, child)
}

// Underlay adds the fields of other that n lacks, at every depth.
func (n *Node) Underlay(other *Node) {
	for _, field := range other.All() {
		switch own := n.Get(field.Key); {
		case own == nil:
			n.Children = append(n.Children, field)
		case own.IsMap():
			own.Underlay(field)
		}
	}
}

// Rest returns what has not been taken, or nil if that is nothing. A map that
// was empty from the start stays.
func (n *Node) Rest() *Node {
	if !n.IsMap() {
		return n
	}
	had := len(n.Children)
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child.Rest() == nil })
	if len(n.Children) == 0 && (had > 0 || n.drained) {
		return nil
	}
	return n
}

// MoveTo puts n and all inside it at one position, for text that is in no file of its own.
func (n *Node) MoveTo(at finding.Position) {
	n.At, n.keyLine = at, 0
	for _, child := range n.Children {
		child.MoveTo(at)
	}
}
