package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// headSize covers the build ID, a hash of all that the linker put in the file.
const headSize = 64 << 10

// programID differs between any two builds, also from uncommitted changes. It is
// the same for each copy of one, so that a pipeline can keep its cache.
var programID = sync.OnceValues(func() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	executable, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer executable.Close()

	digest := sha256.New()
	if build, ok := debug.ReadBuildInfo(); ok {
		fmt.Fprint(digest, build)
	}
	_, err = io.CopyN(digest, executable, headSize)
	return digest.Sum(nil), err
})
