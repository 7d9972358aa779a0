package docs

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"wrought.dev/wrought/test/harness/testcluster"
)

// meanwhile plays what a page leaves to others: the Cluster API provider, Tinkerbell,
// Rufio, or with sh a colleague. The machines are in the namespace tinkerbell.
func (s *shell) meanwhile(event, subject string) {
	if event == "sh" {
		s.mustRun(subject)
		return
	}
	n := s.cluster.Namespace(s.t, "tinkerbell")
	for machine := range strings.FieldsSeq(subject) {
		switch event {
		case "claimed":
			n.Claim(machine, "workers-x7k2p")
			n.FinishInstall(machine)
		case "released":
			n.Release(machine)
		case "installed":
			n.SetWorkflow(machine, "SUCCESS")
		case "contactable":
			n.SetStatus(testcluster.BMC, "bmc-"+machine, "rufio", `{powerState: "on", conditions: [{type: Contactable, status: "True"}]}`)
		default:
			s.t.Fatalf("the test knows no event %q", event)
		}
	}
}

// patchFile makes the edit that a diff block shows. A line of @@ starts another hunk.
func patchFile(t *testing.T, path, diff string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := string(content)
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if count := strings.Count(text, before); count != 1 {
			t.Fatalf("%s has these lines %d times:\n%s", path, count, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	writeFile(t, path, []byte(text))
}

var ageColumn = regexp.MustCompile(`  (AGE|(\d+[smhd])+)\b *`)

// shows reports whether a page's text is a command's output. On the page, a line of
// ... stands for any lines, and an age for any age.
func shows(page, output string) bool {
	ageless := func(text string) string { return ageColumn.ReplaceAllString(text, "  AGE  ") }
	var pattern strings.Builder
	for line := range strings.Lines(ageless(page)) {
		if line == "...\n" {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(ageless(output))
}
