package values

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"wrought.dev/wrought/internal/document/program"
	"wrought.dev/wrought/internal/finding"
)

// headSize is how much of a file is searched for the key values.
const headSize = 64 << 10

// valuesLine finds the top-level key in YAML, CUE, JSON or TOML.
var valuesLine = regexp.MustCompile(`(?m)^\x{FEFF}?(values\s*:|\[values[\].]|[{\s]*"values"\s*:)`)

// unread names the files that were passed over and look like values. What
// cannot be opened there is no reason to refuse the fleet.
func (w *walker) unread() (notes finding.List) {
	for _, passed := range w.passed {
		why := "its name does not end in .yaml, .yml, .json or .cue"
		if name := filepath.Base(passed); name == program.ModuleDir || name == ".git" {
			continue
		} else if strings.HasPrefix(name, ".") {
			why = name + " starts with a dot"
		}
		_ = filepath.WalkDir(passed, func(path string, _ fs.DirEntry, _ error) error {
			if looksLikeValues(path) && w.take(path) {
				notes = append(notes, finding.At(finding.Position{File: path}, finding.Note, "looks like values and was not read, since %s", why))
			}
			return nil
		})
	}
	return notes
}

func looksLikeValues(path string) bool {
	// A page may quote values as an example.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.Ext(path) == ".md" {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, headSize))
	return valuesLine.Match(head)
}
