package factor

import (
	"cmp"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
)

// maxSplits is how many parts one group of like machines may become.
const maxSplits = 8

// member is a machine in a group, with the fields that it could share.
type member struct {
	index  int
	leaves map[*field]*document.Node
}

// field is a path in the machines' values. Equal paths are one field.
type field struct {
	path     []string
	children map[string]*field
}

func (f *field) child(key string) *field {
	if f.children[key] == nil {
		if f.children == nil {
			f.children = map[string]*field{}
		}
		f.children[key] = &field{path: append(slices.Clip(f.path), key)}
	}
	return f.children[key]
}

// collect adds the scalars, lists and empty maps under node, which merge whole.
func (f *field) collect(node *document.Node, leaves map[*field]*document.Node) {
	if !node.IsMap() || node.Filled() == nil {
		leaves[f] = node
		return
	}
	for _, child := range node.Children {
		if !isPersonal(node.Key, child.Key) {
			f.child(child.Key).collect(child, leaves)
		}
	}
}

// without returns a copy of node that lacks the leaves, or nil if nothing is left.
func without(node *document.Node, leaves map[*document.Node]bool) *document.Node {
	if leaves[node] {
		return nil
	}
	if !node.IsMap() || node.Filled() == nil {
		return node
	}
	rest := &document.Node{Key: node.Key}
	for _, child := range node.Children {
		if kept := without(child, leaves); kept != nil {
			rest.Children = append(rest.Children, kept)
		}
	}
	return rest.Filled()
}

// share makes the parts of one kind, and replaces each of rests with what its
// machine still has to say itself.
func (f *Fleet) share(k kind, machines []*inventory.Machine, rests []*document.Node) {
	type group struct {
		name    string
		given   bool
		members []member
	}
	var groups []*group
	byIdentity := map[string]*group{}
	root := &field{}
	for i, m := range machines {
		identity, name := k.describe(m.Node)
		given := inventory.IsName(k.given(m))
		if given {
			identity = "=" + k.given(m)
		}
		if byIdentity[identity] == nil {
			byIdentity[identity] = &group{name: cmp.Or(k.given(m), slug(name), "default"), given: given}
			groups = append(groups, byIdentity[identity])
		}
		leaves := map[*field]*document.Node{}
		for _, key := range k.fields {
			if node := m.Get(key); node != nil {
				root.child(key).collect(node, leaves)
			}
		}
		byIdentity[identity].members = append(byIdentity[identity].members, member{i, leaves})
	}

	// Names that labels give are taken first, so that they stay as they are.
	for _, g := range groups {
		if g.given {
			f.addShared(k, g.name, g.given, g.members, usual(g.members), machines, rests)
		}
	}
	for _, g := range groups {
		for splits, left := 0, g.members; !g.given && splits < maxSplits && len(left) > 1; splits++ {
			var alike []member
			alike, left = splitTypical(left)
			if shared := usual(alike); len(shared) > 0 {
				f.addShared(k, g.name, g.given, alike, shared, machines, rests)
			}
		}
	}
}

// splitTypical sets apart the members that lack a field which most have. A
// machine can replace a shared value, but cannot remove it.
func splitTypical(members []member) (typical, others []member) {
	holders := map[*field]int{}
	for _, m := range members {
		for f := range m.leaves {
			holders[f]++
		}
	}
	maps.DeleteFunc(holders, func(_ *field, count int) bool { return 2*count <= len(members) })
	for _, m := range members {
		held := 0
		for f := range m.leaves {
			held += min(holders[f], 1)
		}
		if held == len(holders) {
			typical = append(typical, m)
		} else {
			others = append(others, m)
		}
	}
	if len(typical) < 2 {
		return members, nil
	}
	return typical, others
}

// usual returns the fields that all members have, each with the value that most
// of them have.
func usual(members []member) map[*field]*document.Node {
	shared := map[*field]*document.Node{}
	for f := range members[0].leaves {
		if slices.ContainsFunc(members, func(m member) bool { return m.leaves[f] == nil }) {
			continue
		}
		votes := map[ballot]int{}
		for _, m := range members {
			value := ballotFor(m.leaves[f])
			if votes[value]++; 2*votes[value] > len(members) {
				shared[f] = m.leaves[f]
				break
			}
		}
	}
	return shared
}

// ballot is equal for equal leaves.
type ballot struct {
	kind document.Kind
	text string
}

func ballotFor(leaf *document.Node) ballot {
	if leaf.IsScalar() {
		return ballot{leaf.Kind, leaf.Raw}
	}
	return ballot{leaf.Kind, leaf.Fingerprint()}
}

func (f *Fleet) addShared(k kind, name string, given bool, members []member, shared map[*field]*document.Node, machines []*inventory.Machine, rests []*document.Node) {
	inside := func(node *document.Node) *document.Node {
		if len(k.fields) == 1 {
			return node.Get(k.fields[0])
		}
		return node
	}
	content := &document.Node{}
	for at, leaf := range shared {
		content.Put(leaf, at.path...)
	}
	part := f.add(k.section, name, given, inside(content))

	moved := map[*document.Node]bool{}
	for _, m := range members {
		clear(moved)
		for at, leaf := range shared {
			moved[m.leaves[at]] = m.leaves[at].Equal(leaf)
		}
		machine := machines[m.index]
		rest := cmp.Or(without(rests[m.index], moved), &document.Node{Key: machine.Key})
		rests[m.index] = &document.Node{Key: machine.Key, Children: append(rest.Children, &document.Node{Key: k.key, Kind: document.Text, Raw: part.Name})}
		f.Origins[part] = append(f.Origins[part], Origin{machine.Key, cmp.Or(inside(machine.Node), machine.Node)})
	}
}
