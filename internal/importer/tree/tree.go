// Package tree holds data whose fields keep their order and their place in the
// source. The importer moves nodes from Tinkerbell's objects into the values,
// so a finding about the values leads back to the user's line.
package tree

import (
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
)

// Node is a scalar, a list or a map. Methods that read take a nil Node as absent.
type Node struct {
	// Key is the node's name in its map.
	Key string
	At  finding.Position
	// Value is a scalar's string, bool or int64.
	Value    any
	Children []*Node
	IsList   bool
	// Explained says that a finding already tells what is wrong with the node.
	Explained bool

	// drained says that a child was taken.
	drained bool
}

// Get returns the node at path.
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

// All returns the items of a list or the fields of a map.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Text returns a string's value.
func (n *Node) Text() string { return scalar[string](n) }

// Int returns a number's value.
func (n *Node) Int() int64 { return scalar[int64](n) }

// Bool returns a bool's value.
func (n *Node) Bool() bool { return scalar[bool](n) }

func scalar[T any](n *Node) (value T) {
	if n != nil {
		value, _ = n.Value.(T)
	}
	return value
}

// IsMap says whether n has fields, or could have.
func (n *Node) IsMap() bool { return n != nil && n.Value == nil && !n.IsList }

// With returns a scalar that stands for n, at n's place.
func (n *Node) With(value any) *Node {
	if n == nil {
		return nil
	}
	return &Node{At: n.At, Value: value}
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

// TakeIf removes the scalar at path if it has the value.
func (n *Node) TakeIf(value any, path ...string) {
	if found := n.Get(path...); found != nil && found.Value == value {
		n.Take(path...)
	}
}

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

// Filled returns n, or nil if it has no children.
func (n *Node) Filled() *Node {
	if len(n.All()) == 0 {
		return nil
	}
	return n
}

// Fingerprint is equal for equal data, whatever the order of its maps.
func (n *Node) Fingerprint() string {
	if n == nil {
		return ""
	}
	switch value := n.Value.(type) {
	case string:
		return strconv.Itoa(len(value)) + ":" + value
	case int64:
		return strconv.FormatInt(value, 10)
	case bool:
		return strconv.FormatBool(value)
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = strconv.Quote(child.Key) + child.Fingerprint()
	}
	if n.IsList {
		return "[" + strings.Join(parts, ",") + "]"
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ",") + "}"
}

// Data returns the node as plain maps, lists and scalars.
func (n *Node) Data() any {
	switch {
	case n.Value != nil:
		return n.Value
	case n.IsList:
		items := make([]any, len(n.Children))
		for i, item := range n.Children {
			items[i] = item.Data()
		}
		return items
	}
	fields := make(map[string]any, len(n.Children))
	for _, field := range n.Children {
		fields[field.Key] = field.Data()
	}
	return fields
}

// Trail returns the nodes along a dotted path, whose keys may hold dots too, as
// far as it leads, and whether that is to its end. The first is n.
func (n *Node) Trail(dotted string) (trail []*Node, whole bool) {
	trail = []*Node{n}
	for dotted != "" {
		var next *Node
		length := 0
		for i, child := range n.Children {
			key := child.Key
			if n.IsList {
				key = strconv.Itoa(i)
			}
			if rest, ok := strings.CutPrefix(dotted, key); ok && (rest == "" || rest[0] == '.') && len(key) > length {
				next, length = child, len(key)
			}
		}
		if next == nil {
			return trail, false
		}
		n, dotted, trail = next, strings.TrimPrefix(dotted[length:], "."), append(trail, next)
	}
	return trail, true
}
