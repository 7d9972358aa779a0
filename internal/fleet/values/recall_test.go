package values

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/test/harness/testtool"
)

var padding = strings.Repeat("\n", worthCaching)

// readBothWays fails the test unless a cache, cold or warm, gives what the file does.
func readBothWays(t *testing.T, cacheDir, path string) {
	t.Helper()
	read := func(store *cache.Cache) []any {
		v, err := ReadCached(store, []string{path}, nil)
		if err == nil {
			_, err = v.Validate(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		return []any{v.Tree, v.Partial, v.Notes, v.Findings(nil)}
	}
	want := read(nil)
	for range 2 {
		if diff := cmp.Diff(want, read(cache.In(cacheDir))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheCacheChangesNoValues(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		kept bool
	}{
		"kinds.yaml":   {`values: {installCRD: false, pools: {p: {instance: {tags: [], userData: "<\u2028\x7f\U0001F527>"}}, q: {}}, networks: {n: {leaseSeconds: 9007199254740993}}}`, true},
		"invalid.json": {`{"values": {"machines": {"a": {"pool": null, "shape": "x"}}}}`, true},
		"empty.yaml":   {``, true},
		"data.cue":     {`values: pools: p: {}`, true},
		"numeral.yaml": {`values: {pools: {p: {instance: {os: {version: 24.10}}}}}`, false},
		"twice.yaml":   {`values: {partOf: a, partOf: b}`, false},
		"program.cue":  {`values: partOf: "a" + "b"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			readBothWays(t, dir, testtool.WriteFile(t, name, []byte(c.text+padding)))
			if entries, _ := filepath.Glob(filepath.Join(dir, "files", "*", "*-d")); len(entries) == 1 != c.kept {
				t.Errorf("the cache has %d entries", len(entries))
			}
		})
	}
}

func TestTheCacheFollowsAFilesTextAndFormat(t *testing.T) {
	cacheDir, dir := t.TempDir(), t.TempDir()
	for _, file := range [][2]string{
		{"a.yaml", `values: {partOf: a}`}, {"a.yaml", `values: {partOf: b}`}, {"a.json", `values: {partOf: b}`}, {"b.yaml", `values: {partOf: b}`},
	} {
		path := filepath.Join(dir, file[0])
		if err := os.WriteFile(path, []byte(file[1]+padding), 0o600); err != nil {
			t.Fatal(err)
		}
		readBothWays(t, cacheDir, path)
	}
}
