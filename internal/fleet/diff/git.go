package diff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document/program"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/values"
)

// ReadRevision reads the values that were at paths in a revision of their Git repository.
// A path that the revision lacks has none.
func ReadRevision(ctx context.Context, store *cache.Cache, revision string, paths []string) (*values.Values, error) {
	temporary, err := os.MkdirTemp("", "wrought-base-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	c := &checkout{index: filepath.Join(temporary, "index"), dir: filepath.Join(temporary, "tree")}
	inRepository, err := c.locate(ctx, paths)
	if err != nil {
		return nil, err
	}
	tree, err := c.git(ctx, "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("the repository %s has no revision %q; a new one needs a commit, and a shallow clone may need git fetch", c.root, revision)
	}
	if err := c.extract(ctx, strings.TrimSpace(tree), inRepository); err != nil {
		return nil, err
	}

	var present []string
	for _, name := range inRepository {
		if copied := filepath.Join(c.dir, name); holdsValues(copied) {
			present = append(present, copied)
		}
	}
	read, err := values.ReadCached(store, present, nil)
	if err == nil && read.Partial {
		err = read.Findings(nil)
	}
	if err != nil {
		return nil, errors.New("the base cannot be read:\n" + strings.ReplaceAll(err.Error(), c.dir+string(filepath.Separator), revision+":"))
	}
	return read, nil
}

// holdsValues is false for a path that is missing, or is a directory with only a README.
func holdsValues(root string) (holds bool) {
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		holds = holds || err == nil && (entry.Type() == fs.ModeSymlink || values.IsNamedLikeValues(name))
		return nil
	})
	return holds
}

// checkout copies files out of Git as a checkout would write them, through filters such
// as git-crypt. It has its own index, so the user's is left alone.
type checkout struct {
	// root is the repository's working tree, and dir the copy.
	root, dir, index string
}

func (c *checkout) git(ctx context.Context, input string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}, args...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = c.root, strings.NewReader(input), &complaint
	// A hook has GIT_DIR, with which Git would take the fleet's folder for the root.
	cmd.Env = slices.DeleteFunc(append(os.Environ(), "GIT_INDEX_FILE="+c.index), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_DIR=") || strings.HasPrefix(variable, "GIT_WORK_TREE=")
	})
	output, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("--base needs git on PATH; --base-values does not")
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return string(output), nil
}

// locate finds the repository of the first path, and returns each path from its root.
func (c *checkout) locate(ctx context.Context, paths []string) (inRepository []string, err error) {
	for i, given := range paths {
		if given == values.Stdin {
			return nil, errors.New("stdin has no revisions; compare it with --base-values")
		}
		absolute, err := filepath.Abs(given)
		if err != nil {
			return nil, err
		}
		// Git names its root without links. The last step may be one that Git keeps.
		parent, err := filepath.EvalSymlinks(filepath.Dir(absolute))
		if err != nil {
			return nil, err
		}
		absolute = filepath.Join(parent, filepath.Base(absolute))
		if i == 0 {
			if c.root = parent; isDir(absolute) {
				c.root = absolute
			}
			root, err := c.git(ctx, "", "rev-parse", "--show-toplevel")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", given, err)
			}
			c.root = strings.TrimSuffix(root, "\n")
		}
		relative, err := filepath.Rel(c.root, absolute)
		if err != nil || !filepath.IsLocal(relative) {
			absolute, _ = filepath.EvalSymlinks(absolute)
			relative, err = filepath.Rel(c.root, absolute)
		}
		if err != nil || !filepath.IsLocal(relative) {
			return nil, fmt.Errorf("%s is outside the repository %s; compare it with --base-values", given, c.root)
		}
		inRepository = append(inRepository, relative)
	}
	return inRepository, nil
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// The modes of Git's entries that are no plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// extract copies the paths, and what reading them may need: the targets of links, the
// files that a CUE file could embed, and the CUE modules' marks.
func (c *checkout) extract(ctx context.Context, tree string, paths []string) error {
	if _, err := c.git(ctx, "", "read-tree", tree); err != nil {
		return err
	}
	listing, err := c.git(ctx, "", "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	modes := map[string]string{}
	for entry := range strings.SplitSeq(strings.TrimSuffix(listing, "\x00"), "\x00") {
		if about, name, found := strings.Cut(entry, "\t"); found {
			modes[name] = about[:len(linkMode)]
		}
	}

	for len(paths) > 0 {
		var names, links []string
		for name, mode := range modes {
			isRead := slices.ContainsFunc(paths, func(root string) bool { return isIn(root, name) || isIn(name, root) && !isHidden(name, root) })
			mayEmbed := slices.ContainsFunc(paths, func(file string) bool { return path.Ext(file) == ".cue" && isIn(name, path.Dir(file)) })
			switch {
			case isRead && mode == submoduleMode:
				return fmt.Errorf("%s is a submodule, whose past files this repository lacks; compare it with --base-values", name)
			case isRead && mode == linkMode:
				links = append(links, name)
			case !mayEmbed && path.Base(path.Dir(name)) != program.ModuleDir && !slices.ContainsFunc(paths, func(root string) bool { return isIn(name, root) }):
				continue
			}
			names = append(names, name)
		}
		if _, err := c.git(ctx, strings.Join(names, "\x00"), "checkout-index", "--force", "--prefix="+c.dir+"/", "--stdin", "-z"); err != nil {
			return err
		}
		paths = nil
		for _, link := range links {
			delete(modes, link)
			target, err := os.Readlink(filepath.Join(c.dir, link))
			if err != nil {
				return err
			}
			resolved := path.Join(path.Dir(link), target)
			if path.IsAbs(target) || !filepath.IsLocal(resolved) {
				return fmt.Errorf("%s links to %s, which is no relative path within the repository; compare it with --base-values", link, target)
			}
			paths = append(paths, resolved)
		}
	}
	return nil
}

// isHidden reports whether a step from dir down to name starts with a dot, so that it is not read.
func isHidden(name, dir string) bool {
	below, _ := filepath.Rel(dir, name)
	return below != "." && strings.Contains("/"+below, "/.")
}

// isIn reports whether name is dir, or below it.
func isIn(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}
