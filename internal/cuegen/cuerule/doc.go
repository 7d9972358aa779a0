// Package cuerule writes the checks that a CUE type alone cannot make: CEL
// rules, oneOf and its kin, the keys of map lists, and entry counts.
//
// Each check becomes a comprehension in the nearest struct:
//
//	if min > max {
//		_rule1!: error("min must not exceed max")
//	}
//
// The error sits on a hidden sibling, because an error on the field under test
// would change the test. The sibling is a required field, which CUE reports only
// on concrete data, so the definition stays valid on its own.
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
