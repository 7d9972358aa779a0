package cache

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

const secret = "join-secret: 4cf1e2d7"

// lookUp fails the test unless it gets the right result, computed or not as wanted.
func lookUp(t *testing.T, c *Cache, key string, wantComputed bool) {
	t.Helper()
	computed := false
	result, err := Do(c, key, func() (string, error) {
		computed = true
		return key + secret, nil
	})
	if err != nil || result != key+secret || computed != wantComputed {
		t.Fatalf("%s: got %q, %v, computed: %v", key, result, err, computed)
	}
}

func eachFile(t *testing.T, dir string, do func(path string, content []byte)) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		do(path, content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAResultOutlastsItsProgramAndCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	lookUp(t, In(dir), "a", true)
	lookUp(t, In(dir), "a", false)
	lookUp(t, In(dir), "b", true)
	eachFile(t, dir, func(path string, content []byte) {
		if bytes.Contains(content, []byte(secret)) {
			t.Errorf("%s holds the result as it is", path)
		}
	})
}

func TestAFailureIsNotKept(t *testing.T) {
	c := In(t.TempDir())
	if _, err := Do(c, "a", func() (string, error) { return "half", fs.ErrClosed }); !errors.Is(err, fs.ErrClosed) {
		t.Fatalf("got %v", err)
	}
	lookUp(t, c, "a", true)
}

func TestADamagedCacheIsRefilled(t *testing.T) {
	dir := t.TempDir()
	lookUp(t, In(dir), "a", true)
	eachFile(t, dir, func(path string, content []byte) {
		if err := os.WriteFile(path, content[:len(content)/2], 0o600); err != nil {
			t.Fatal(err)
		}
	})
	lookUp(t, In(dir), "a", true)
	lookUp(t, In(dir), "a", false)
}

func TestAnUnusableCacheOnlyCostsTime(t *testing.T) {
	for _, c := range []*Cache{nil, In(testtool.WriteFile(t, "file", nil))} {
		lookUp(t, c, "a", true)
		lookUp(t, c, "a", true)
	}
}
