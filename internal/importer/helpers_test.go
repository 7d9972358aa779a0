package importer_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"wrought.dev/wrought/internal/cli/manifest"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer"
	"wrought.dev/wrought/internal/importer/source"
)

type object = map[string]any

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func readFile(t testing.TB, path string) []byte { return must(os.ReadFile(path))(t) }

// imported imports text as from stdin, and returns the values.
func imported(t testing.TB, text []byte, eksa bool) ([]byte, *importer.Result) {
	t.Helper()
	inventory := must(source.Files([]string{values.Stdin}, bytes.NewReader(text), source.CSVOptions{EKSA: eksa}))(t)
	result := must(importer.Import(t.Context(), inventory, ""))(t)
	var out bytes.Buffer
	if err := result.WriteValues(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), result
}

// built renders values, as wrought build does.
func built(t testing.TB, text []byte, namespace string) []byte {
	t.Helper()
	read := must(values.Read([]string{values.Stdin}, bytes.NewReader(text)))(t)
	format := manifest.Formats["yaml"]
	encoded, err := fleet.Render(t.Context(), read, fleet.Instance{Name: "dc1", Namespace: namespace}, format.Encode)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return bytes.Join(encoded, []byte("---\n"))
}

// decoded returns the Hardware and Machines of a stream, by kind and name. It
// shares no code with the importer's reader.
func decoded(t testing.TB, stream []byte) map[string]object {
	t.Helper()
	found := map[string]object{}
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(stream))
	for {
		var o object
		if err := decoder.Decode(&o); errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		if o["kind"] == "Hardware" || o["kind"] == "Machine" {
			found[fmt.Sprint(o["kind"], " ", values.Get[string](o, "metadata", "name"))] = o
		}
	}
}

func isState(path string) bool {
	return strings.HasSuffix(path, ".allowPXE") || strings.HasSuffix(path, ".state")
}

func hasIPv4(port object) bool {
	return strings.Contains(values.Get[string](port, "dhcp", "ip", "address"), ".")
}

// lost lists the fields of want, state aside, that got lacks or has otherwise.
func lost(path string, want, got any) (paths []string) {
	if isState(path) {
		if got != nil {
			return []string{path + " is state, and was rendered"}
		}
		return nil
	}
	switch want := want.(type) {
	case nil:
	case object:
		got, ok := got.(object)
		if !ok {
			return []string{path + " is missing"}
		}
		for key, value := range want {
			if key == "disableDhcp" && !hasIPv4(want) {
				value = true
			}
			paths = append(paths, lost(path+"."+key, value, got[key])...)
		}
	case []any:
		got, _ := got.([]any)
		if len(got) != len(want) {
			return []string{fmt.Sprintf("%s is %v, not %v", path, got, want)}
		}
		for i := range want {
			paths = append(paths, lost(fmt.Sprint(path, ".", i), want[i], got[i])...)
		}
	default:
		if want != got {
			return []string{fmt.Sprintf("%s is %#v, not %#v", path, got, want)}
		}
	}
	return paths
}

// requireHolds fails unless building the values gives back all of the originals.
func requireHolds(t testing.TB, originals, values []byte) {
	t.Helper()
	want, namespace := decoded(t, originals), "default"
	if len(want) == 0 {
		t.Fatalf("no objects to compare with")
	}
	for _, o := range want {
		if given, ok := o["metadata"].(object)["namespace"].(string); ok {
			namespace = given
		}
	}
	got := decoded(t, built(t, values, namespace))
	var all []string
	for name, o := range want {
		all = append(all, lost(name, object{"metadata": o["metadata"], "spec": o["spec"]}, got[name])...)
	}
	if slices.Sort(all); len(all) > 0 {
		t.Fatalf("%s\nfrom\n%s", strings.Join(all, "\n"), values)
	}
}

func requireRoundTrip(t testing.TB, originals []byte) {
	t.Helper()
	values, result := imported(t, originals, false)
	if len(result.Findings) > 0 {
		t.Fatalf("%v\nin\n%s", result.Findings, originals)
	}
	requireHolds(t, originals, values)
}
