package benchmark

import (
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
	for program, args := range map[string][]string{"helm": {"template", "dc1", chart}, "timoni": {"build", "dc1", uncheckedModule}} {
		t.Run(program, func(t *testing.T) {
			peer := testtool.OnPath(t, program)
			for _, shape := range shapes {
				flags := []string{"-n", "metal", "-f", testfleet.File(t, shape.fleet(50, "wrought"), "yaml")}
				ours := hardware(t, testtool.Run(t, testtool.Built(t, "wrought"), append([]string{"build", "dc1"}, flags...)...))
				if diff := cmp.Diff(ours, hardware(t, testtool.Run(t, peer, append(args, flags...)...))); diff != "" || len(ours) != 50 {
					t.Errorf("%s, %d objects: %s", shape.name, len(ours), diff)
				}
			}
		})
	}
}

func hardware(t *testing.T, stream string) map[string]values.Tree {
	t.Helper()
	byName := map[string]values.Tree{}
	for document := range strings.SplitSeq(stream, "---\n") {
		var object values.Tree
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			t.Fatal(err)
		}
		if object["kind"] == "Hardware" {
			byName[values.Get[string](object, "metadata", "name")] = object
		}
	}
	return byName
}
