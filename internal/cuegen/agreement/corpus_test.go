package agreement

import (
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

func TestPublicCRDs(t *testing.T) {
	paths, err := filepath.Glob(testtool.Corpus(t, "crds", "*.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no CRDs in the corpus: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			output, judges := generate(t, path)
			for _, note := range output.Notes {
				if !strings.Contains(note.Message, "oldSelf") {
					t.Errorf("untranslated: %s", note)
				}
			}
			rules, valid, invalid := 0, 0, 0
			for _, j := range judges {
				rules += strings.Count(string(mustJSON(t, j.version.Schema)), `{"rule":`)
				// Public CRDs count entries and choose between fields, where JSON Schema sees the nulls that a server drops.
				j.roughJSONSchema = strings.Contains(string(mustJSON(t, j.version.Schema)), `Properties":1`)
				v, i := j.walk(t, max(100, 600/len(judges)), nil, nil)
				valid, invalid = valid+v, invalid+i
			}
			t.Logf("%d CEL rules, %d left to the server; %d valid and %d invalid objects", rules, len(output.Notes), valid, invalid)
			if !t.Failed() && min(valid, invalid) < (valid+invalid)/25 {
				t.Errorf("the random objects are lopsided: %d valid, %d invalid", valid, invalid)
			}
		})
	}
}
