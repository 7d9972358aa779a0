package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/write"
)

// changesNamed is how many changes a message names.
const changesNamed = 3

// String says what changes, such as "its boot MAC changes from a to b".
func (v Verdict) String() string {
	clauses := v.landmarks()
	if len(clauses) == 0 {
		changes := v.Changes
		// Tinkerbell's fields mostly repeat what the values' names have said.
		if at := slices.IndexFunc(changes, func(c write.Change) bool { return strings.HasPrefix(c.Field, "spec.") }); at > 0 && (changes[0].Old != nil || changes[0].New != nil) {
			changes = changes[:at]
		}
		for _, change := range changes {
			clauses = append(clauses, describe(change))
		}
	}
	if more := len(clauses) - changesNamed; more > 0 {
		clauses = append(clauses[:changesNamed], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(clauses, ", ")
}

// landmarks are the changes that operators have a word for.
func (v Verdict) landmarks() (clauses []string) {
	before, after := v.before.Identity(), v.after.Identity()
	for _, fact := range []struct{ name, before, after string }{
		{"boot MAC", before.BootMAC, after.BootMAC},
		{"address", strings.Join(before.Addresses, ", "), strings.Join(after.Addresses, ", ")},
		{"leased address", before.BootAddress, after.BootAddress},
		{"BMC", before.BMC.String(), after.BMC.String()},
		{"install disk", before.InstallDisk, after.InstallDisk},
		{"storage layout", strings.Join(before.Partitioned, ", "), strings.Join(after.Partitioned, ", ")},
	} {
		if fact.before != fact.after && (fact.name != "leased address" || slices.Equal(before.Addresses, after.Addresses)) {
			clauses = append(clauses, fmt.Sprintf("its %s changes from %s to %s", fact.name, cmp.Or(fact.before, "none"), cmp.Or(fact.after, "none")))
		}
	}
	return clauses
}

func describe(change write.Change) string {
	if change.Private() || change.Old == nil && change.New == nil {
		return fmt.Sprintf("its %s changes", change.Field)
	}
	text := func(value any) string {
		if value == nil {
			return "none"
		}
		return fmt.Sprintf("%.80s", fmt.Sprint(value))
	}
	return fmt.Sprintf("its %s changes from %s to %s", change.Field, text(change.Old), text(change.New))
}
