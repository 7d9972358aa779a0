package document

// smallMap is how many fields are searched faster than they are indexed.
const smallMap = 32

// keyIndex finds the fields of maps that are being read. Searching a map of all
// machines for each of its keys would take quadratic time.
type keyIndex map[*Node]map[string]*Node

func (x keyIndex) find(parent *Node, key string) *Node {
	if len(parent.Children) <= smallMap {
		return parent.Get(key)
	}
	return x[parent][key]
}

func (x keyIndex) add(parent, field *Node) {
	parent.Children = append(parent.Children, field)
	switch {
	case len(parent.Children) <= smallMap:
	case x[parent] != nil:
		x[parent][field.Key] = field
	default:
		x[parent] = map[string]*Node{}
		for _, field := range parent.Children {
			x[parent][field.Key] = field
		}
	}
}

// addMissing adds the fields whose keys the parent lacks.
func (x keyIndex) addMissing(parent *Node, fields []*Node) {
	for _, field := range fields {
		if x.find(parent, field.Key) == nil {
			x.add(parent, field)
		}
	}
}
