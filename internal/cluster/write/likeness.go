package write

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

// ownField matches, in a Wrought Hardware's spec, a name or an address that only one
// machine has. The mapping copies these, and asks only whether an address is IPv6.
var ownField = regexp.MustCompile(`"(mac|address|hostname|id|serial|wwn|assetTag|rack|unit)":(?:"([^"\\]*)"|\d+)`)

// Likeness is the same for machines that differ only in their own names and addresses,
// and get the same changes. One of them can then be mapped in place of thousands.
func Likeness(spec []byte, changes []Change) string {
	text := slices.Clone(spec)
	for _, change := range changes {
		text = fmt.Appendf(text, " %s %q:%#v %[2]q:%#[4]v", change.Field, fieldName(change.path, len(change.path)-1), change.Old, change.New)
	}
	return string(ownField.ReplaceAllFunc(text, func(field []byte) []byte {
		name, value, _ := bytes.Cut(field, []byte(":"))
		return fmt.Appendf(nil, "%s:%t", name, bytes.Contains(value, []byte(":")))
	}))
}

// IsOwn reports whether a text is one of the names and addresses that Likeness overlooks.
func IsOwn(spec []byte, text string) bool {
	return slices.ContainsFunc(ownField.FindAllSubmatch(spec, -1), func(match [][]byte) bool { return string(match[2]) == text })
}
