package testfleet

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/format"
	cuejson "cuelang.org/go/encoding/json"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testtool"
)

// Encode returns a values file in the language yaml, json or cue.
func Encode(fleet schemas.Values, language string) ([]byte, error) {
	text, err := json.MarshalIndent(schemas.ValuesFile{Values: fleet}, "", "  ")
	switch {
	case err != nil || language == "json":
		return text, err
	case language == "yaml":
		return yaml.JSONToYAML(text)
	}
	syntax, err := cuejson.Extract("fleet", text)
	if err != nil {
		return nil, err
	}
	file, err := astutil.ToFile(syntax)
	if err != nil {
		return nil, err
	}
	return format.Node(file, format.Simplify())
}

func encode(tb testing.TB, fleet schemas.Values, language string) []byte {
	tb.Helper()
	text, err := Encode(fleet, language)
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

// File writes the fleet as one file, and returns its path.
func File(tb testing.TB, fleet schemas.Values, language string) string {
	tb.Helper()
	return testtool.WriteFile(tb, "fleet."+language, encode(tb, fleet, language))
}

// Dir writes the fleet as a file to a rack and one for the rest, and returns
// their directory.
func Dir(tb testing.TB, fleet schemas.Values, language string) string {
	tb.Helper()
	files := map[schemas.Name]schemas.Values{}
	for name, m := range fleet.Machines {
		rack := m.Attributes.Location.Rack
		if files[rack].Machines == nil {
			files[rack] = schemas.Values{Machines: map[schemas.ObjectName]schemas.Machine{}}
		}
		files[rack].Machines[name] = m
	}
	fleet.Machines = nil
	files["shared"] = fleet

	dir := tb.TempDir()
	for name, part := range files {
		if err := os.WriteFile(filepath.Join(dir, string(name)+"."+language), encode(tb, part, language), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}
