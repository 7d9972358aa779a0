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

// ask fails the test unless it gets the right answer, computed or not as wanted.
func ask(t *testing.T, c *Cache, question string, wantComputed bool) {
	t.Helper()
	computed := false
	answer, err := Do(c, question, func() (string, error) {
		computed = true
		return question + secret, nil
	})
	if err != nil || answer != question+secret || computed != wantComputed {
		t.Fatalf("%s: got %q, %v, computed: %v", question, answer, err, computed)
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

func TestAnAnswerOutlastsItsProgramAndCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	ask(t, In(dir), "a", true)
	ask(t, In(dir), "a", false)
	ask(t, In(dir), "b", true)
	eachFile(t, dir, func(path string, content []byte) {
		if bytes.Contains(content, []byte(secret)) {
			t.Errorf("%s holds the answer as it is", path)
		}
	})
}

func TestAFailureIsNotKept(t *testing.T) {
	c := In(t.TempDir())
	if _, err := Do(c, "a", func() (string, error) { return "half", fs.ErrClosed }); !errors.Is(err, fs.ErrClosed) {
		t.Fatalf("got %v", err)
	}
	ask(t, c, "a", true)
}

func TestADamagedCacheIsMended(t *testing.T) {
	dir := t.TempDir()
	ask(t, In(dir), "a", true)
	eachFile(t, dir, func(path string, content []byte) {
		if err := os.WriteFile(path, content[:len(content)/2], 0o600); err != nil {
			t.Fatal(err)
		}
	})
	ask(t, In(dir), "a", true)
	ask(t, In(dir), "a", false)
}

func TestAnUnusableCacheOnlyCostsTime(t *testing.T) {
	for _, c := range []*Cache{nil, In(testtool.WriteFile(t, "file", nil))} {
		ask(t, c, "a", true)
		ask(t, c, "a", true)
	}
}
