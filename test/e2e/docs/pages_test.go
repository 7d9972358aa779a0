package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

var (
	fence = regexp.MustCompile("(?ms)^ *```(\\w*) ?([^\n]*)\n(.*?)^ *```$")
	// step is a block, or a comment that tells the test what happens between two blocks.
	step         = regexp.MustCompile(fence.String() + `|^ *<!-- test: (\w+) ([^\n]*) -->$`)
	needsCluster = regexp.MustCompile(`wrought (plan|apply|status|controller)|--from-cluster|timoni apply`)
	// Neither can be built with the project, and both need built-in types.
	outsideProgram = regexp.MustCompile(`(?m)^ *(timoni|kubectl) `)
)

// pages returns the text of each page, by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(testtool.Root(), pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

// TestPages runs each page from top to bottom in a copy of the module. What a
// page takes for granted is in testdata/pages: files, and shell to run before
// each block.
func TestPages(t *testing.T) {
	testtool.Slow(t)
	path := installed(t)
	for page, text := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			s := shell{t: t, dir: t.TempDir(), env: []string{"PATH=" + path, "CHECKOUT=" + testtool.Root()}}
			copyCheckout(t, s.dir, "cue.mod", "templates", "gen", "timoni.cue", "values.cue", "examples/fleet.yaml")
			if given, err := txtar.ParseFile(filepath.Join("testdata", "pages", filepath.Base(page)+".txtar")); err == nil {
				s.prelude = string(given.Comment)
				for _, file := range given.Files {
					writeFile(t, filepath.Join(s.dir, file.Name), file.Data)
				}
			}
			for _, next := range step.FindAllStringSubmatch(text, -1) {
				if event := next[4]; event != "" {
					s.meanwhile(event, next[5])
				} else {
					s.block(next[1], next[2], next[3])
				}
			}
		})
	}
}

type shell struct {
	t            *testing.T
	dir, prelude string
	env          []string
	cluster      *testcluster.Cluster
}

func (s *shell) block(language, mark, body string) {
	switch title, titled := strings.CutPrefix(mark, "title="); {
	case titled && language == "diff":
		patchFile(s.t, filepath.Join(s.dir, title), body)
	case titled:
		writeFile(s.t, filepath.Join(s.dir, title), []byte(body))
	case mark == "untested" || !s.canRun(body):
	case language == "yaml" && strings.HasPrefix(body, "values:"):
		s.mustRun("wrought vet -f - <<'END'\n" + body + "END")
	case language == "sh":
		s.mustRun(body)
	case language == "console":
		command, want, _ := strings.Cut(strings.TrimPrefix(body, "$ "), "\n")
		if got, _ := s.run(command); !shows(want, got) {
			s.t.Errorf("%s printed\n%swant\n%s", command, got, want)
		}
	}
}

func (s *shell) canRun(script string) bool {
	for _, program := range outsideProgram.FindAllStringSubmatch(script, -1) {
		if _, err := exec.LookPath(program[1]); err != nil || os.Getenv("KUBEBUILDER_ASSETS") == "" {
			s.t.Logf("skipping a block that needs %s on PATH, and KUBEBUILDER_ASSETS", program[1])
			return false
		}
	}
	return true
}

func (s *shell) run(script string) (string, error) {
	if s.cluster == nil && needsCluster.MatchString(script) {
		s.cluster = clusterWithTinkerbell(s.t)
		s.env = append(s.env, "KUBECONFIG="+s.cluster.Kubeconfig)
	}
	cmd := testtool.Command(s.t, "bash", "-euo", "pipefail", "-c", s.prelude+script)
	cmd.Dir, cmd.Env = s.dir, append(cmd.Env, s.env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (s *shell) mustRun(script string) {
	if output, err := s.run(script); err != nil {
		s.t.Fatalf("%s%v\n%s", script, err, output[max(0, len(output)-2000):])
	}
}
