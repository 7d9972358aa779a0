package module

import (
	"cmp"
	"strings"
)

// UniqueKey is a value that no two machines may share; see templates/fleet/unique.cue.
type UniqueKey struct {
	Key      string   `json:"key"`
	Machine  string   `json:"machine,omitempty"`
	Field    []string `json:"field,omitempty"`
	Part     string   `json:"part,omitempty"`
	BMC      bool     `json:"bmc,omitempty"`
	Port     string   `json:"port,omitempty"`
	Reserved string   `json:"reserved,omitempty"`
}

// Compare gives the order that Clashes wants.
func (a UniqueKey) Compare(b UniqueKey) int {
	if order := cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Port, b.Port), cmp.Compare(a.Part, b.Part), cmp.Compare(a.Machine, b.Machine)); order != 0 {
		return order
	}
	if a.Reserved != "" && a.BMC != b.BMC {
		if a.BMC {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Reserved, b.Reserved), cmp.Compare(strings.Join(a.Field, "."), strings.Join(b.Field, ".")))
}

// Clashes compares each of the sorted keys with the one before it.
func Clashes(sorted []UniqueKey) (findings []Finding, err error) {
	result, err := call(fleet, "Clashes", sorted)
	if err == nil {
		err = field(result, "findings", &findings)
	}
	return findings, err
}
