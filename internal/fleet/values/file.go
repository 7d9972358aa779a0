package values

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"cuelang.org/go/cue"

	"wrought.dev/wrought/internal/finding"
)

// maxDepth is how deeply a file may nest. The deepest field is at 14.
const maxDepth = 64

type file struct {
	path string
	read func(*reading, *place) any
	text []byte
	content
}

// content is what parsing a file gives.
type content struct {
	// values is nil if the file has none, or could not be parsed.
	values   Tree
	findings finding.List

	// The rest is for CUE that is more than data.
	constraints []constraint
	// program is kept only if it has constraints.
	program cue.Value
	// embeds are the paths of the files that it embeds.
	embeds []string
}

// newFile returns nil for a path that is not named like a values file.
func newFile(path string) *file {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		return &file{path: path, read: readYAML}
	case ".json":
		return &file{path: path, read: readJSON}
	case ".cue":
		return &file{path: path, read: readCUE}
	}
	return nil
}

// reading is one pass over a file.
type reading struct {
	*file
	content
	// top has the position of each top-level key that may be a mistake.
	top map[string]finding.Position
}

// parse also notes in wanted where the values are written.
func (f *file) parse(wanted *place) content {
	r := &reading{file: f, top: map[string]finding.Position{}}
	document := r.read(r, wanted)
	if document == nil {
		return r.content
	}
	start := finding.Position{File: f.path, Line: 1, Column: 1}
	top, ok := document.(Tree)
	if !ok {
		r.report(start, "a values file is a map with the key values")
	}
	for key, at := range r.top {
		if key != "values" && key != "$schema" && !strings.HasPrefix(key, "x-") {
			r.report(at, "%s: unknown top-level field; a fleet's fields go under values", key)
		}
	}
	values, ok := top["values"].(Tree)
	if !ok && top["values"] != nil {
		r.report(r.top["values"], "values must be a map")
	}
	// A section whose entries are all commented out is empty.
	for _, section := range Sections {
		if values[section] == nil {
			delete(values, section)
		}
	}
	r.values = values
	return r.content
}

func (r *reading) report(at finding.Position, format string, args ...any) {
	at.File = r.path
	r.findings = append(r.findings, finding.Finding{Place: finding.Place{Position: at}, Message: fmt.Sprintf(format, args...)})
}

func (r *reading) reportRepeat(key string, at, first finding.Position) {
	r.report(at, "%s is given twice", key)
	first.File = r.path
	r.findings[len(r.findings)-1].Other = &finding.Place{Position: first}
}

func (r *reading) reportDepth(at finding.Position) {
	r.report(at, "nested more deeply than the limit of %d levels", maxDepth)
}

// number reads a plain whole number, and leaves any other as it was typed.
func number(typed string) any {
	if n, err := strconv.ParseInt(typed, 10, 64); err == nil && strconv.FormatInt(n, 10) == typed {
		return n
	}
	return Numeral(typed)
}
