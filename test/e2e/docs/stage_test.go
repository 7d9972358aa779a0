package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

// copyCheckout copies parts of the checkout, so that commands may write beside them.
func copyCheckout(t *testing.T, dir string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		from, to := filepath.Join(testtool.Root(), part), filepath.Join(dir, part)
		content, err := os.ReadFile(from)
		if err == nil {
			writeFile(t, to, content)
		} else if err := os.CopyFS(to, os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

// installed returns a PATH that starts with the project's programs and cue.
func installed(t *testing.T) string {
	t.Helper()
	var dirs []string
	for _, name := range []string{"wrought", "cuegen", "cue"} {
		dirs = append(dirs, filepath.Dir(testtool.Built(t, name)))
	}
	return strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator))
}

// clusterWithTinkerbell has the namespaces that the pages name.
func clusterWithTinkerbell(t *testing.T) *testcluster.Cluster {
	t.Helper()
	var cluster *testcluster.Cluster
	// Only Timoni needs the admission policy, under which a server refuses to
	// update objects for some seconds after their CRD was created.
	if _, err := exec.LookPath("timoni"); err != nil || os.Getenv("KUBEBUILDER_ASSETS") == "" {
		cluster = testcluster.Start(t)
	} else {
		cluster = testcluster.StartFull(t, testcluster.ServePolicies...)
	}
	cluster.InstallTinkerbell(t)
	cluster.InstallWorkflows(t)
	for _, name := range []string{"metal", "tinkerbell", "eksa-system"} {
		cluster.Namespace(t, name)
	}
	return cluster
}
