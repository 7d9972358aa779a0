package templates

import "list"

// _merge lays own over base: structs merge at every depth, and any other value
// of own replaces base's.
_merge: _mergeAt[0]

// CUE has no recursion, so each depth has its own copy.
_mergeAt: [for depth in list.Range(0, 10, 1) {
	Base=base: _
	own:       _

	// Only the first item of such a list is evaluated. Structs that share no key
	// simply unify, which is several times quicker.
	out: [
		for shared, _ in own if base[shared] != _|_ {
			for key, value in base if own[key] == _|_ {(key): value}
			for key, value in own if base[key] == _|_ {(key): value}
			for key, value in own if base[key] != _|_ {
				(key): [if (Base[key] & {}) != _|_ {(_mergeAt[depth+1] & {base: Base[key], own: value}).out}, value][0]
			}
		},
		base & own,
	][0]
}]
