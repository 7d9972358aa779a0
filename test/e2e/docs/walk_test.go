package docs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wrought.dev/wrought/test/harness/testtool"
)

func TestANewUsersFirstDay(t *testing.T) {
	cluster, path := clusterWithTinkerbell(t), installed(t)
	clone := t.TempDir()
	copyCheckout(t, clone, "go.mod", "go.sum", "module.go", "cmd", "internal", "schemas", "cue.mod", "templates",
		"timoni.cue", "timoni.ignore", "values.cue", "LICENSE", "examples/vet-workflow.yaml")
	goEnv := []string{"GOCACHE", "GOMODCACHE", "GOFLAGS"}
	goValues := strings.Split(testtool.Run(t, "go", append([]string{"env"}, goEnv...)...), "\n")

	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "walk"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", path)
			env.Setenv("KUBECONFIG", cluster.Kubeconfig)
			env.Setenv("KUBECACHEDIR", t.TempDir())
			env.Setenv("CLONE", clone)
			for i, name := range goEnv {
				env.Setenv(name, goValues[i])
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"edit": edit},
	})
}

// edit FILE OLD NEW replaces text, as a person would in an editor. \n breaks a line.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %s:\n%s", args[0], args[1], text)
	}
	edited := strings.ReplaceAll(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(edited), 0o644))
}
