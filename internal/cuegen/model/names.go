package model

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// twinSuffix marks the document form of a type that resources use too.
const twinSuffix = "Doc"

func (b *builder) addRoot(name string, s *Schema, crd *apiextensionsv1.CustomResourceDefinition) {
	// A kind may hold a dash, which an identifier may not.
	root := &Type{Name: strings.ReplaceAll(name, "-", "_"), Schema: s}
	b.pkg.Types = slices.Insert(b.pkg.Types, len(b.pkg.Roots), root)
	b.pkg.Roots = append(b.pkg.Roots, Root{root, crd})
}

// assignNames lets roots choose first, then the author's types, imported types and twins.
func (b *builder) assignNames() {
	rank := func(t *Type) int {
		switch {
		case t.named == nil:
			return 0
		case t.Twin != nil:
			return 3
		case t.named.Imported:
			return 2
		}
		return 1
	}
	taken := map[string]bool{}
	for _, t := range slices.SortedStableFunc(slices.Values(b.pkg.Types), func(a, b *Type) int { return rank(a) - rank(b) }) {
		switch {
		case t.Twin != nil:
			t.Name = firstFree(taken, t.Twin.Name+twinSuffix)
		case t.named != nil:
			t.Name = firstFree(taken, t.named.Names...)
		}
		taken[t.Name] = true
	}
}

func firstFree(taken map[string]bool, names ...string) string {
	for _, name := range names {
		if !taken[name] {
			return name
		}
	}
	for n := 2; ; n++ {
		if name := names[len(names)-1] + strconv.Itoa(n); !taken[name] {
			return name
		}
	}
}

// Reachable lists the named types that s uses, directly or not, in order of first use.
func (s *Schema) Reachable() []*Type {
	var types []*Type
	seen := map[*Type]bool{}
	var visit func(*Schema)
	visit = func(s *Schema) {
		if s == nil || seen[s.Type] {
			return
		}
		if s.Type != nil {
			types, seen[s.Type] = append(types, s.Type), true
		}
		for _, field := range s.Fields {
			visit(field.Schema)
		}
		visit(s.Key)
		visit(s.Element)
	}
	visit(s)
	return types
}
