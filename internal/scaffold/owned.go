package scaffold

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sumsFile lists the files that Init wrote, as sha256sum would.
const sumsFile = "wrought.sum"

// owned is a folder whose files Init replaces.
type owned struct {
	root *os.Root
	// sums has the hash of each file as it was written. It is nil before the first run.
	sums map[string]string
}

func openOwned(dir string) (*owned, error) {
	list, err := os.ReadFile(filepath.Join(dir, sumsFile))
	o := &owned{}
	if err == nil {
		o.sums = map[string]string{}
		for line := range strings.Lines(string(list)) {
			if sum, name, found := strings.Cut(strings.TrimSpace(line), "  "); found {
				o.sums[name] = sum
			}
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s has files, and no %s to show that wrought init wrote them; move it away, and run this again", dir, sumsFile)
	}
	o.root, err = os.OpenRoot(dir)
	return o, err
}

// refresh writes the wanted files, and removes those that only an earlier run wanted.
func (o *owned) refresh(wanted files, say func(string, ...any)) error {
	// A first run that is cut short can then be repeated.
	if o.sums == nil {
		if err := o.root.WriteFile(sumsFile, nil, 0o666); err != nil {
			return err
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(wanted)), maps.Keys(o.sums))
	slices.Sort(names)
	var list []byte
	changed := false
	for _, name := range slices.Compact(names) {
		want, isWanted := wanted[name]
		if isWanted {
			list = fmt.Appendf(list, "%s  %s\n", sumOf(want), name)
		}
		have, err := o.root.ReadFile(name)
		if err == nil && isWanted && bytes.Equal(have, want) {
			continue
		}
		changed = true
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = nil
		case err == nil && sumOf(have) == o.sums[name]:
			err = o.root.Remove(name)
		case err == nil:
			aside := name + ".edited-" + sumOf(have)[:8]
			if err = o.root.Rename(name, aside); err == nil {
				say("moved your edit to %s", filepath.Join(o.root.Name(), aside))
			}
		}
		if err == nil && isWanted {
			err = errors.Join(o.root.MkdirAll(path.Dir(name), 0o777), o.root.WriteFile(name, want, 0o666))
		}
		if err != nil {
			return err
		}
	}
	if err := o.root.WriteFile(sumsFile, list, 0o666); err != nil {
		return err
	}
	if changed {
		say("wrote %s/", o.root.Name())
	} else {
		say("%s/ is up to date", o.root.Name())
	}
	return nil
}

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
