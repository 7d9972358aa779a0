package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wrought.dev/wrought/test/harness/testtool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cuegen": main})
}

// TestScripts runs testdata/script, each in a Go module of its own, with the
// stock cue on PATH. UPDATE_SCRIPTS=1 rewrites their expected output.
func TestScripts(t *testing.T) {
	cueDir := filepath.Dir(testtool.Built(t, "cue"))
	goEnv := strings.Fields(testtool.Run(t, "go", "env", "GOMODCACHE", "GOCACHE"))
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"PATH="+cueDir+string(os.PathListSeparator)+env.Getenv("PATH"), "HOME="+env.WorkDir,
				"GOMODCACHE="+goEnv[0], "GOCACHE="+goEnv[1], "GOPROXY=off", "GOTOOLCHAIN=local")
			return writeModule(env.WorkDir)
		},
	})
}

// writeModule makes dir a stranger's module, whose dependencies are already downloaded.
func writeModule(dir string) error {
	mod, modErr := os.ReadFile(filepath.Join(testtool.Root(), "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(testtool.Root(), "go.sum"))
	return errors.Join(modErr, sumErr,
		os.WriteFile(filepath.Join(dir, "go.mod"), bytes.ReplaceAll(mod, []byte("wrought.dev/wrought"), []byte("example.com/operator")), 0o600),
		os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o600))
}
