// Package cuerule writes the checks that a CUE type alone cannot make: CEL
// rules, oneOf and its kin, the keys of map lists, and entry counts.
//
// Each check becomes a comprehension in the nearest struct:
//
//	if min > max {
//		"rule 1": _#unmet | error("min must not exceed max")
//	}
//
// The error sits on a sibling, because an error on the field under test would
// change the test. _#unmet makes it an incomplete error, which only concrete
// validation reports. A plain one would break every definition whose rule
// fails on an empty object, and with it the whole package.
//
// Three things differ between the languages, and shape this package:
//
//   - The server drops nulls and fills in defaults before it runs a rule. Every
//     read of a field does the same (value.go).
//   - A CEL expression can fail, which refuses the object unless && or || absorbs
//     the failure. So each value carries the condition under which it exists, and a
//     boolean carries two: that it is true, and that it is false.
//   - CUE's && and || evaluate both sides. Conditions are kept as a tree (cond.go),
//     simplified, and written with if clauses where order matters (render.go).
package cuerule
