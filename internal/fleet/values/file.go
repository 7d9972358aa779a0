package values

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/document/program"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/cache"
)

// valuesKey is the top-level key that holds a file's values.
const valuesKey = "values"

type file struct {
	path   string
	format func(path string, text []byte) document.Document
	text   []byte
	// values is nil if the file has none, or could not be parsed.
	values Tree
	content
}

// content is what parsing a file gives beside its values.
type content struct {
	findings finding.List

	// The rest is for CUE that is more than data.
	isProgram   bool
	constraints []constraint
	// program is kept only if it has constraints.
	program *program.Program
	// embeds are the paths of the files that it embeds.
	embeds []string
}

// newFile returns nil for a path that is not named like a values file.
func newFile(path string) *file {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		return &file{path: path, format: readYAML}
	case ".json":
		return &file{path: path, format: document.JSON}
	case ".cue":
		return &file{path: path, format: document.CUE}
	}
	return nil
}

func readYAML(path string, text []byte) document.Document {
	return document.YAML(path, text, append([]string{valuesKey}, Sections...))
}

func (f *file) load(store *cache.Cache, stdin io.Reader) (err error) {
	f.text, err = document.ReadInput(f.path, stdin)
	if notText, ok := errors.AsType[*document.EncodingError](err); ok {
		f.report(finding.Position{File: f.path, Line: notText.Line}, finding.Syntax, "%s", notText.Cause)
		return nil
	}
	if err == nil {
		f.decodeOrRecall(store)
	}
	return err
}

// decode keeps the file's values, and drops their positions.
func (f *file) decode() {
	var node *document.Node
	if node, f.content = f.parse(); node.IsMap() {
		f.values, _ = node.Data().(Tree)
	}
	// A section whose entries are all commented out is empty.
	for _, section := range Sections {
		if f.values[section] == nil {
			delete(f.values, section)
		}
	}
}

// parse returns what the file has under the key values, if anything.
func (f *file) parse() (*document.Node, content) {
	parsed := f.format(f.path, f.text)
	c := content{findings: parsed.Findings, isProgram: parsed.Program != nil}
	if c.isProgram {
		parsed.Root, parsed.TopKeys = c.run(f.path, f.text, parsed.Program)
	}
	if parsed.Root == nil {
		return nil, c
	}

	if !parsed.Root.IsMap() {
		c.report(startOf(f.path), finding.InvalidValue, "a values file is a map with the key values")
	}
	values := parsed.Root.Get(valuesKey)
	for name, key := range parsed.TopKeys {
		// People keep the values' anchors under a key of their own.
		holdsAnchors := values != nil && key.HasAnchor && !slices.Contains(Sections, name)
		if name != valuesKey && name != "$schema" && !strings.HasPrefix(name, "x-") && !holdsAnchors {
			c.report(key.At, finding.UnknownField, "%s: unknown top-level field; a fleet's fields go under values", name)
		}
	}
	if values != nil && !values.IsMap() && values.Kind != document.Null {
		c.report(values.KeyAt(), finding.InvalidValue, "values must be a map")
	}
	return values, c
}

func startOf(path string) finding.Position { return finding.Position{File: path, Line: 1, Column: 1} }

func (c *content) report(at finding.Position, code finding.Code, format string, args ...any) {
	c.findings = append(c.findings, finding.At(at, code, format, args...))
}
