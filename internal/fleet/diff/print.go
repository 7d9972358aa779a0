package diff

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/changes"
)

// WriteText prints the report for people.
func (r *Report) WriteText(w io.Writer) error {
	out := term.NewWriter(w)
	r.printChanges(out)
	r.printGuarded(out)
	out.Line(term.Plain, "machines: %s", r.Counts)
	return out.Flush()
}

func (c Counts) String() string {
	return fmt.Sprintf("%d added, %d changed, %d renamed, %d removed, %d unchanged", c.Add, c.Change, c.Rename, c.Remove, c.Unchanged)
}

func (r *Report) printGuarded(out *term.Writer) {
	if len(r.Guarded) > 0 {
		out.Line(term.Red, "! guarded if in use: %s", term.Some(r.Guarded, changes.NamesShown))
	}
	if len(r.Approved) > 0 {
		out.Line(term.Yellow, "! guarded, and approved: %s", term.Some(r.Approved, changes.NamesShown))
	}
}

func (r *Report) printChanges(out *term.Writer) {
	changes.PrintObjects(out, term.Green, "+ add", r.Add, "")
	changes.PrintObjects(out, term.Red, "- remove", r.Remove, "")
	if len(r.Rename) > 0 {
		pairs := make([]string, len(r.Rename))
		for i, rename := range r.Rename {
			pairs[i] = rename.From + " → " + rename.To
		}
		out.Line(term.Red, "~ rename %s  [guarded]", term.Some(pairs, changes.NamesShown))
	}
	for _, group := range r.Change {
		group.Print(out)
	}
	for _, note := range r.Notes {
		out.Line(term.Plain, "note: %s", note)
	}
}

// markdownLimit keeps a diff within the 65,536 characters of a comment on GitHub.
const markdownLimit = 60_000

// A code block is coloured by each line's first character.
var (
	indentedSign = regexp.MustCompile(`(?m)^( +)([+-])`)
	guardedLine  = regexp.MustCompile(`(?m)^ (.*  \[guarded\])$`)
)

// WriteMarkdown prints the report for a pull request. All users' text is in one code
// block, which it cannot end, since it starts no line.
func (r *Report) WriteMarkdown(w io.Writer) error {
	var text, page strings.Builder
	out := term.NewWriter(&text)
	r.printGuarded(out)
	r.printChanges(out)
	_ = out.Flush() // a Builder does not fail

	fmt.Fprintf(&page, "### Fleet diff\n\n**Machines:** %s\n", r.Counts)
	if body := text.String(); body != "" {
		body = guardedLine.ReplaceAllString(indentedSign.ReplaceAllString(body, "$2$1"), "!$1")
		end := len(body)
		if end > markdownLimit {
			end = strings.LastIndexByte(body[:markdownLimit], '\n') + 1
		}
		fmt.Fprintf(&page, "\n```diff\n%s```\n", body[:end])
		if end < len(body) {
			fmt.Fprintf(&page, "\n%d more lines do not fit. `wrought diff` prints them all.\n", strings.Count(body[end:], "\n"))
		}
	}
	_, err := io.WriteString(w, page.String())
	return err
}
