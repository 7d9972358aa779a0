// Package compat finds the changes between two releases of an API that refuse or
// lose what was valid.
//
// It errs on one side only: a change passes when it is known to be harmless. The
// tests in agreement hold that against the API server's own code.
package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Verdict says how sure a change is to do harm.
type Verdict string

// The verdicts.
const (
	Breaks      Verdict = "breaks"
	CannotJudge Verdict = "cannot judge"
	// Surprises is for a change that keeps every object valid, but that a client may not expect.
	Surprises Verdict = "may surprise clients"
)

// Change is one difference that is not known to be harmless.
type Change struct {
	model.Position
	// Subject is a CRD's name or a document's, with the version if the change is in one.
	Subject string `json:"subject"`
	// Field is a path such as spec.ports[*].name, or empty.
	Field   string  `json:"field,omitempty"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
}

// Message words the change without its position, so it stays the same when lines move.
func (c Change) Message() string {
	return fmt.Sprintf("%s: %s: %s", strings.TrimSpace(c.Subject+" "+c.Field), c.Verdict, c.Detail)
}

// API is one release.
type API struct {
	Resources []model.Resource
	Documents []Document
}

// Report is the result of a comparison.
type Report struct {
	// Changes are in file order.
	Changes []Change
	// Compared names the CRDs and documents that both releases have, and Added those that only the later has.
	Compared, Added []string
}

// Compare finds the changes from one release to a later one.
func Compare(before, after API) Report {
	var report Report
	pair(&report, kindsOf(before.Resources), kindsOf(after.Resources), "CRD removed", compareKinds)
	pair(&report, before.Documents, after.Documents, "document removed", compareDocuments)
	slices.SortFunc(report.Changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), strings.Compare(a.Message(), b.Message()))
	})
	report.Changes = slices.Compact(report.Changes)
	return report
}

type subject interface {
	name() string
	position() model.Position
}

func pair[S subject](report *Report, before, after []S, removed string, compare func(before, after S) []Change) {
	for _, old := range before {
		i := slices.IndexFunc(after, func(s S) bool { return s.name() == old.name() })
		if i < 0 {
			report.Changes = append(report.Changes, Change{Position: old.position(), Subject: old.name(), Verdict: Breaks, Detail: removed})
			continue
		}
		report.Compared = append(report.Compared, old.name())
		report.Changes = append(report.Changes, compare(old, after[i])...)
	}
	for _, s := range after {
		if !slices.Contains(report.Compared, s.name()) {
			report.Added = append(report.Added, s.name())
		}
	}
}

// quote keeps an author's text on one line, and away from the terminal's controls.
func quote(text string) string { return fmt.Sprintf("%#q", text) }
