package module

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"runtime/debug"
	"sync"

	"wrought.dev/wrought"
)

// version is a part of each cache key: a hash of the module's files and of the
// libraries' versions. It is computed only if there is a cache.
type version struct{}

func (version) MarshalText() ([]byte, error) { return versionHash() }

var versionHash = sync.OnceValues(func() ([]byte, error) {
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
