package fleet

import (
	"encoding/json"
	"io/fs"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"cuelabs.dev/go/oci/ociregistry/ocimem"
	"cuelabs.dev/go/oci/ociregistry/ociserver"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

func TestArtifactHoldsOnlyTheModuleAndApplies(t *testing.T) {
	timoni := testtool.OnPath(t, "timoni")
	registry := ocimem.New()
	server := httptest.NewServer(ociserver.New(registry, nil))
	defer server.Close()
	url, cache := "oci://"+strings.TrimPrefix(server.URL, "http://")+"/wrought", "--cache-dir="+t.TempDir()
	testtool.Run(t, timoni, "mod", "push", testtool.Root(), url, "--version", "1.2.3", cache)

	pulled := t.TempDir()
	testtool.Run(t, timoni, "mod", "pull", url, "--version", "1.2.3", "--output", pulled, cache)
	ofTheModule := regexp.MustCompile(`^((cue\.mod|templates|gen)/.*\.cue|timoni\.cue|values\.cue|timoni\.ignore|README\.md|LICENSE)$`)
	err := fs.WalkDir(os.DirFS(pulled), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !ofTheModule.MatchString(path) {
			t.Errorf("the artifact holds %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	manifest, err := registry.GetTag(t.Context(), "wrought", "1.2.3")
	if err != nil {
		t.Fatal(err)
	}
	var image struct{ Layers []struct{ Size int } }
	if err := json.NewDecoder(manifest).Decode(&image); err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, layer := range image.Layers {
		size += layer.Size
	}
	if t.Logf("the artifact takes %d KiB", size>>10); size == 0 || size >= 200<<10 {
		t.Error("want under 200 KiB")
	}

	cluster := testcluster.StartFull(t)
	testtool.Run(t, timoni, "apply", "dc1", url, "--version", "1.2.3", "-f", example, "-n", "metal", "--kubeconfig", cluster.Kubeconfig, cache)
	listed, err := hardwareIn(t, cluster, "metal").List(t.Context(), metav1.ListOptions{LabelSelector: "app.kubernetes.io/version=1.2.3"})
	if err != nil || len(listed.Items) != 2 {
		t.Errorf("want the example's two machines, got %v, %v", listed, err)
	}
}
