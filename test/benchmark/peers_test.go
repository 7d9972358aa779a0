package benchmark

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

const (
	chart           = "./testdata/chart"
	uncheckedModule = "./testdata/unchecked"
)

// A peer is only a fair one if it renders the same objects.
func TestPeersRenderTheSameObjects(t *testing.T) {
	helm, timoni := []string{"helm", "template", "dc1", chart}, []string{"timoni", "build", "dc1", uncheckedModule}
	for _, c := range []struct {
		peer    []string
		output  string
		objects int
	}{{helm, "wrought", 50}, {helm, "tinkerbell", 100}, {timoni, "wrought", 50}} {
		t.Run(c.peer[0]+"/"+c.output, func(t *testing.T) {
			peer := testtool.OnPath(t, c.peer[0])
			for _, shape := range shapes {
				flags := []string{"-n", "metal", "-f", testfleet.File(t, shape.fleet(50, c.output), "yaml")}
				ours := machines(t, testtool.Run(t, testtool.Built(t, "wrought"), append([]string{"build", "dc1"}, flags...)...))
				if diff := cmp.Diff(ours, machines(t, testtool.Run(t, peer, slices.Concat(c.peer[1:], flags)...))); diff != "" || len(ours) != c.objects {
					t.Errorf("%s, %d objects: %.3000s", shape.name, len(ours), diff)
				}
			}
		})
	}
}

// machines returns the machines' objects by name, less the guard's digest: Helm has
// no SHA-224, and takes a SHA-256.
func machines(t *testing.T, stream string) map[string]values.Tree {
	t.Helper()
	byName := map[string]values.Tree{}
	for document := range strings.SplitSeq(stream, "---\n") {
		var object values.Tree
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			t.Fatal(err)
		}
		if object["kind"] == "Hardware" || object["kind"] == "Machine" {
			delete(values.Get[values.Tree](object, "metadata", "annotations"), "wrought.dev/guarded")
			byName[values.Get[string](object, "metadata", "name")] = object
		}
	}
	return byName
}
