package document

import "strconv"

// Numeral is a number that is not a plain whole one, as it was typed: 0123 or
// 24.10. Reading it as a number would change it.
type Numeral string

// Data returns the node without positions, for the libraries that take untyped
// data: a map[string]any, []any, string, bool, int64, Numeral or nil.
func (n *Node) Data() any {
	switch n.Kind {
	case Map:
		fields := make(map[string]any, len(n.Children))
		for _, field := range n.Children {
			fields[field.Key] = field.Data()
		}
		return fields
	case List:
		items := make([]any, len(n.Children))
		for i, item := range n.Children {
			items[i] = item.Data()
		}
		return items
	case Null:
		return nil
	case Bool:
		return n.Bool()
	case Number:
		if isPlainNumber(n.Raw) {
			return n.Int()
		}
		return Numeral(n.Raw)
	}
	return n.Raw
}

func isPlainNumber(typed string) bool {
	n, err := strconv.ParseInt(typed, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == typed
}
