package values

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/parallel"
	"wrought.dev/wrought/internal/text"
)

// Stdin is the path that stands for YAML or JSON on standard input.
const Stdin = "-"

// Values are a fleet's values, with the files that they came from.
type Values struct {
	Tree Tree
	// Partial says that a file could not be parsed, so that a part that seems
	// to be missing may be in it.
	Partial bool

	files  []*file
	faults []Fault
}

// Read reads and merges the values at paths, each of which overlays those
// before it. A directory stands for the values files in it, which are peers.
// What is wrong inside a file is no error, but one of the Findings.
func Read(paths []string, stdin io.Reader) (*Values, error) {
	v := &Values{Tree: Tree{}}
	var layers [][]*file
	for _, path := range paths {
		peers, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		layers = append(layers, peers)
		v.files = append(v.files, peers...)
	}

	err := eachFile(v.files, func(f *file) (err error) {
		if f.path == Stdin {
			f.text, err = text.Read(f.path, stdin)
		} else {
			f.text, err = text.ReadFile(f.path)
		}
		if err == nil {
			f.values, f.findings = f.parse(nil)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	for _, peers := range layers {
		v.overlay(v.Tree, v.join(peers), nil)
	}
	v.Partial = slices.ContainsFunc(v.files, func(f *file) bool { return len(f.findings) > 0 })
	return v, nil
}

func eachFile(files []*file, do func(*file) error) error {
	return parallel.Each(context.Background(), len(files), func(i int) error { return do(files[i]) })
}

func filesAt(path string) ([]*file, error) {
	if path == Stdin {
		return []*file{{path: path, read: readYAML}}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		if f := newFile(path); f != nil {
			return []*file{f}, nil
		}
		return nil, fmt.Errorf("%s: a values file's name ends in .yaml, .yml, .json or .cue", path)
	}

	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, entry := range entries {
		if f := newFile(filepath.Join(path, entry.Name())); f != nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .yaml, .yml, .json or .cue file; subdirectories are not read", path)
	}
	return files, nil
}
