package guard

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// The same decisions hold on every route, so a diff marks what an apply would stop.
func TestDiffMarksEveryFieldAsDecided(t *testing.T) {
	testtool.Slow(t)
	fleet, fields, random := testfleet.Tree{"output": "tinkerbell"}, testfleet.MachineFields(), rand.New(rand.NewPCG(1, 0))
	specimens := make([]testfleet.Specimen, len(fields))
	for i := range fields {
		specimens[i] = testfleet.AddSpecimen(fleet, i+1)
	}
	base := testfleet.File(t, testfleet.Typed(fleet), "json")
	for i, field := range fields {
		specimens[i].Set(field, random)
	}
	result := testtool.Try(t, testtool.Built(t, "wrought"), "diff", "--cache-dir=", "-o", "json",
		"--base-values", base, "-f", testfleet.File(t, testfleet.Typed(fleet), "json"))
	var report struct {
		Change []struct {
			Names  []string
			Fields []struct{ Guarded string }
		}
	}
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		t.Fatal(result.Stderr)
	}
	marked := map[string]string{}
	for _, group := range report.Change {
		for _, name := range group.Names {
			for _, field := range group.Fields {
				if marked[name] != "guarded" && (field.Guarded != "" || marked[name] == "") {
					marked[name] = map[string]string{"": "harmless", "duringInstall": "between", "always": "guarded"}[field.Guarded]
				}
			}
		}
	}
	got := map[string]string{}
	for i, field := range fields {
		got[field.Path] = marked[specimens[i].Name]
	}
	Equal(t, "the marks", got, decisions(t))
}
