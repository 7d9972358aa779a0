package instance

import (
	"list"
	"strings"
)

// _rivals takes a fleet's uniqueKeys. out has those whose key is there more than once,
// in the order that fleet.Clashes wants.
_rivals: {
	uniqueKeys: _

	// CUE searches a list to index it, so neighbours are compared in short runs.
	// Counting in one struct is quadratic too: a fifth slower at 5,000 machines.
	_sorted: list.SortStrings([for unique in uniqueKeys {unique.key}])
	_repeated: {
		for start in list.Range(0, len(_sorted), 500) let run = _sorted[start:list.Min([start + 501, len(_sorted)])]
		for i, key in run if i > 0 if key == run[i-1] {(key): true}
	}

	_byOrder: {
		if len(_repeated) > 0 for unique in uniqueKeys if _repeated[unique.key] != _|_ {
			// A network's first and last address come before a gateway, and that before the machines.
			let holder = [
				if unique.reserved == _|_ {"2 \(unique.machine) \(strings.Join(unique.field, "."))"},
				if unique.reserved != _|_ {"\([if unique.bmc != _|_ {0}, 1][0]) \(unique.reserved)"},
			][0]
			(strings.Join([unique.key, *unique.port | "", *unique.part | "", holder], "\n")): unique
		}
	}
	out: [for order in list.SortStrings([for order, _ in _byOrder {order}]) {_byOrder[order]}]
}
