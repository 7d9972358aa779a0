// Package outdir brings an output directory up to date, and touches nothing in it that cuegen did not write.
package outdir

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Files holds contents by slash-separated path.
type Files map[string][]byte

// The folders of an output directory. cuegen looks at nothing else in it.
const (
	CUE        = "cue"
	CRD        = "crd"
	JSONSchema = "jsonschema"
	Reference  = "reference"
)

// State says how a file on disk differs from what is wanted.
type State string

// The states.
const (
	Changed State = "changed"
	Missing State = "missing"
	// Surplus files were written by cuegen, for types that are gone.
	Surplus State = "surplus"
	// Foreign files were written by someone else.
	Foreign State = "foreign"
)

// Difference is a file that is not as it would be generated.
type Difference struct {
	State State
	// Name is the path within the output directory.
	Name string
}

// Compare lists the differences between dir and the wanted files, by name.
func Compare(dir string, wanted Files) ([]Difference, error) {
	found, err := read(dir)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	for name, want := range wanted {
		if got, ok := found[name]; !ok {
			differences = append(differences, Difference{Missing, name})
		} else if !bytes.Equal(got, want) {
			differences = append(differences, Difference{Changed, name})
		}
	}
	for name, got := range found {
		if _, ok := wanted[name]; !ok {
			differences = append(differences, Difference{map[bool]State{true: Surplus, false: Foreign}[isGenerated(got)], name})
		}
	}
	slices.SortFunc(differences, func(a, b Difference) int { return strings.Compare(a.Name, b.Name) })
	return differences, nil
}

func read(dir string) (Files, error) {
	found, root := Files{}, os.DirFS(dir)
	for _, folder := range []string{CUE, CRD, JSONSchema, Reference} {
		err := fs.WalkDir(root, folder, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				var content []byte
				content, err = fs.ReadFile(root, name)
				// Git on Windows may have checked the file out with other line ends.
				found[name] = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return found, nil
}

// isGenerated looks for the notice as a comment on the first line, or in JSON as the root's $comment.
func isGenerated(content []byte) bool {
	first, _, _ := bytes.Cut(content, []byte("\n"))
	return strings.Trim(string(first), "/#<!-> ") == model.Notice ||
		string(first) == "{" && bytes.Contains(content, []byte("\n  \"$comment\": \""+model.Notice+"\""))
}

// Write makes dir hold the wanted files and none that are surplus. Every file
// is staged before any is replaced, so a full disk leaves the old output whole.
func Write(dir string, wanted Files) error {
	differences, err := Compare(dir, wanted)
	if err != nil {
		return err
	}
	staged := map[string]string{}
	defer func() {
		for temporary := range maps.Values(staged) {
			os.Remove(temporary)
		}
	}()
	for _, d := range differences {
		if d.State == Changed || d.State == Missing {
			target := filepath.Join(dir, filepath.FromSlash(d.Name))
			staged[target] = filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".new")
			if err := stage(target, staged[target], wanted[d.Name]); err != nil {
				return err
			}
		}
	}
	// Surplus goes first: where names ignore case, it can be the very file that is about to be written.
	for _, d := range differences {
		if d.State == Surplus {
			if err := remove(dir, d.Name); err != nil {
				return err
			}
		}
	}
	for target, temporary := range staged {
		if err := os.Rename(temporary, target); err != nil {
			return err
		}
	}
	return nil
}

func stage(target, temporary string, content []byte) error {
	if info, err := os.Lstat(target); err == nil && info.IsDir() {
		return &fs.PathError{Op: "write", Path: target, Err: errors.New("is a directory")}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return os.WriteFile(temporary, content, 0o666)
}

// remove deletes a file and the folders that this leaves empty.
func remove(dir, name string) error {
	if err := os.Remove(filepath.Join(dir, filepath.FromSlash(name))); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); folder != "." && os.Remove(filepath.Join(dir, filepath.FromSlash(folder))) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}
