// Package scaffold starts a fleet's repository, and keeps its copy of the module
// up to date.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought"
)

//go:embed all:starter
var starter embed.FS

const (
	fleetDir     = "fleet"
	moduleDir    = "module"
	workflowFile = ".github/workflows/vet.yaml"
)

// files are contents by slash-separated path.
type files map[string][]byte

// Init writes the module into dir. The first time, it adds the files that are the
// user's from then on, where there are none. It tells say what it does.
func Init(dir string, say func(format string, args ...any)) error {
	users, module := filesIn(starter, "starter"), filesIn(wrought.Standalone, ".")
	maps.Copy(module, filesIn(starter, "starter/"+moduleDir))
	users[workflowFile] = wrought.Workflow

	if err := os.MkdirAll(filepath.Join(dir, moduleDir), 0o777); err != nil {
		return err
	}
	owned, err := openOwned(filepath.Join(dir, moduleDir))
	if err != nil {
		return err
	}
	defer owned.root.Close()
	if owned.sums == nil {
		_, err := os.Lstat(filepath.Join(dir, fleetDir))
		hasFleet := err == nil
		for _, name := range slices.Sorted(maps.Keys(users)) {
			// Examples must never join a real fleet.
			if top, _, _ := strings.Cut(name, "/"); top == moduleDir || top == fleetDir && hasFleet {
				continue
			}
			path := filepath.Join(dir, filepath.FromSlash(name))
			if err := create(path, users[name]); errors.Is(err, fs.ErrExist) {
				say("kept %s", path)
			} else if err != nil {
				return err
			} else {
				say("wrote %s", path)
			}
		}
	}
	if err := owned.refresh(module, say); err != nil {
		return fmt.Errorf("%s: %w", owned.root.Name(), err)
	}
	return nil
}

// create never replaces a file, nor follows a link to one.
func create(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// filesIn reads embedded files, which cannot fail.
func filesIn(embedded embed.FS, dir string) files {
	all := files{}
	_ = fs.WalkDir(embedded, dir, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[strings.TrimPrefix(path, dir+"/")], _ = embedded.ReadFile(path)
		}
		return nil
	})
	return all
}
