package compat

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Acknowledge takes out the changes that a file names. Each of its lines is a change as
// cuegen printed it, with or without the position; or a comment, after a #. A line that
// names no change is a finding, since it would let a later one pass unseen.
func Acknowledge(changes []Change, path, text string) (rest []Change, stale model.Findings) {
	acknowledged := map[string]bool{}
	for _, change := range changes {
		acknowledged[change.Message()] = false
	}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if _, known := acknowledged[line]; !known {
			_, line, _ = strings.Cut(line, ": ")
		}
		if _, known := acknowledged[line]; known {
			acknowledged[line] = true
			continue
		}
		stale = append(stale, model.Finding{
			Position: model.Position{File: path, Line: i + 1},
			Message:  "no such change: delete the line, or copy it again as cuegen prints it",
		})
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return acknowledged[c.Message()] }), stale
}
