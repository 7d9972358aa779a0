package fleet

import (
	"list"
	"struct"
)

// Merge lays own over base: structs merge at every depth, and any other value
// of own replaces base's.
Merge: _mergeAt[0]

// CUE has no recursion, so each depth has its own copy.
_mergeAt: [for depth in list.Range(0, 10, 1) {
	Base=base: _
	Own=own:   _

	_nested: {
		{}

		// MinFields tells a struct, which `& {}` would copy.
		for key, _ in own if struct.MinFields(base[key], 0) != _|_ {
			(key): _mergeAt[depth+1] & {base: Base[key], own: Own[key]}
		}
	}
	out: {
		for key, value in base if own[key] == _|_ {(key): value}
		for key, value in own if _nested[key] == _|_ {(key): value}
		for key, merge in _nested {(key): merge.out}
	}
}]
