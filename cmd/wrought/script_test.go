package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wrought.dev/wrought/test/harness/testtool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"wrought": main})
}

// TestScripts runs testdata/script. Scripts find the checkout at $MODULE, and
// the stock cue on PATH. UPDATE_SCRIPTS=1 rewrites their expected output.
func TestScripts(t *testing.T) {
	cue := testtool.Built(t, "cue")
	// The scripts share a cache, so one that changed a result would fail them.
	cacheDir := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("MODULE", testtool.Root())
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("KUBECACHEDIR", cacheDir)
			env.Setenv("NO_COLOR", "1")
			env.Setenv("PATH", filepath.Dir(cue)+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
	})
}
