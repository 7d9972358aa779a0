package values

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/document/program"
)

// layer is what one path stands for: a directory's files, which are peers, or
// one file that overlays.
type layer struct {
	files    []*file
	overlays bool
}

// walker lists the files at the user's paths.
type walker struct {
	// taken has the real path of each file and directory, so that links and
	// paths that overlap bring none in twice.
	taken map[string]bool
	// passed are the files and directories in a tree that are not read.
	passed []string
}

func (w *walker) layers(paths []string) ([]layer, error) {
	layers := make([]layer, len(paths))
	// Files go first: one that is given by itself is no peer in a tree around it.
	for i, path := range paths {
		f, err := w.single(path)
		if err != nil {
			return nil, err
		}
		if f != nil {
			layers[i] = layer{files: []*file{f}, overlays: true}
		}
	}
	for i, path := range paths {
		if layers[i].overlays {
			continue
		}
		holdsValues, err := w.directory(path, &layers[i])
		if err != nil {
			return nil, err
		}
		if !holdsValues {
			return nil, fmt.Errorf("%s holds no .yaml, .yml, .json or .cue file", path)
		}
	}
	return layers, nil
}

// single returns the file at path, or nil for a directory.
func (w *walker) single(path string) (*file, error) {
	if path == Stdin {
		if w.taken[Stdin] {
			return nil, errors.New("- is given twice, and stdin can be read only once")
		}
		w.taken[Stdin] = true
		return &file{path: path, format: readYAML}, nil
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(path, ",") {
		return nil, fmt.Errorf("%w; give each path its own -f", err)
	}
	if err != nil || info.IsDir() {
		return nil, err
	}
	f := newFile(path)
	if f == nil {
		return nil, notValues(path, info)
	}
	w.take(path)
	return f, nil
}

func notValues(path string, info fs.FileInfo) error {
	if info.Mode().IsRegular() {
		// That names a spreadsheet's own format.
		if _, err := document.ReadFile(path); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s: a values file's name ends in .yaml, .yml, .json or .cue; wrought import makes one from a CSV", path)
}

// directory adds the files under dir that are not yet taken.
func (w *walker) directory(dir string, to *layer) (holdsValues bool, err error) {
	if !w.take(dir) {
		return true, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return false, err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		f := newFile(path)
		info, err := os.Stat(path)
		switch {
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == program.ModuleDir:
			w.passed = append(w.passed, path)
		case err != nil:
			// A link that leads nowhere may stand for a whole site.
			return false, err
		case info.IsDir():
			below, err := w.directory(path, to)
			if err != nil {
				return false, err
			}
			holdsValues = holdsValues || below
		case f == nil:
			w.passed = append(w.passed, path)
		case !info.Mode().IsRegular():
			return false, fmt.Errorf("%s is not a regular file", path)
		default:
			holdsValues = true
			if w.take(path) {
				to.files = append(to.files, f)
			}
		}
	}
	return holdsValues, nil
}

// take reports whether path is new.
func (w *walker) take(path string) bool {
	path = realPath(path)
	isNew := !w.taken[path]
	w.taken[path] = true
	return isNew
}

// realPath is the same for all names of one file.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return path
}
