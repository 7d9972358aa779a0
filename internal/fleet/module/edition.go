package module

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"runtime/debug"
	"sync"

	"wrought.dev/wrought"
)

// edition stands, in a question to the cache, for the module's files and the
// libraries that evaluate them. They are read only if there is a cache to ask.
type edition struct{}

func (edition) MarshalText() ([]byte, error) { return editionDigest() }

var editionDigest = sync.OnceValues(func() ([]byte, error) {
	digest := sha256.New()
	if build, ok := debug.ReadBuildInfo(); ok {
		fmt.Fprint(digest, build)
	}
	err := fs.WalkDir(wrought.Module, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := wrought.Module.ReadFile(path)
		fmt.Fprintf(digest, "%s %d %s", path, len(content), content)
		return err
	})
	return fmt.Appendf(nil, "%x", digest.Sum(nil)), err
})
