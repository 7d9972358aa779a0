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
	return cmp.Or(
		cmp.Compare(a.Key, b.Key), cmp.Compare(a.Port, b.Port), cmp.Compare(a.Part, b.Part),
		cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Reserved, b.Reserved), cmp.Compare(a.Machine, b.Machine),
		cmp.Compare(strings.Join(a.Field, "."), strings.Join(b.Field, ".")),
	)
}

// rank puts a network's first and last address before a gateway, and that before the machines.
func (a UniqueKey) rank() int {
	switch {
	case a.Reserved == "":
		return 2
	case a.BMC:
		return 0
	}
	return 1
}

// Clashes compares each of the sorted keys with the one before it.
func Clashes(sorted []UniqueKey) (findings []Finding, err error) {
	result, err := call(fleet, "Clashes", sorted)
	if err == nil {
		err = field(result, "findings", &findings)
	}
	return findings, err
}
