package importer_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/factor"
	"wrought.dev/wrought/internal/importer/source"
)

// FuzzSources stops before the fleet's checks, which would take all the time.
func FuzzSources(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/*.yaml"))(f) {
		f.Add(readFile(f, path))
	}
	f.Add(csvOf(2))
	f.Add([]byte(`{"kind": "List", "items": [{"apiVersion": "tinkerbell.org/v1alpha1", "kind": "Hardware", "metadata": {"name": "a"}, "spec": {"agentID": "\u00e9"}}]}`))
	f.Add(hardwareWith(`managedFields: [&m {manager: a, fieldsV1: {"f:spec": {"f:userData": {}}}}, {<<: *m}]`, twoPorts+", userData: a"))
	f.Fuzz(func(t *testing.T, text []byte) {
		inventory, err := source.Files([]string{values.Stdin}, bytes.NewReader(text), source.CSVOptions{EKSA: true})
		if err != nil {
			t.Skip("not text")
		}
		read := len(inventory.Entries)
		factored := factor.Machines(inventory.Fleet().Machines)
		if got := len(values.Get[values.Tree](factored.Values.Data().(values.Tree), values.Machines)); got != read {
			t.Errorf("%d Hardware became %d machines", read, got)
		}
		for _, found := range inventory.Findings {
			if found.File != values.Stdin || found.Line < 1 {
				t.Errorf("%s has no place", found)
			}
		}
	})
}
