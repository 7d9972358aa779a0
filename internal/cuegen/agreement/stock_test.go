package agreement

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cuegen/outdir"
	"wrought.dev/wrought/test/harness/testtool"
)

// The other tests call CUE as a library. This one runs the command that users run.
func TestTheStockCUEVetAgrees(t *testing.T) {
	testtool.Slow(t)
	cue := testtool.Built(t, "cue")
	for number, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			output, _ := generate(t, testtool.WriteFile(t, "crd.json", mustJSON(t, c.crd(number))))
			dir := t.TempDir()
			must(t, outdir.Write(dir, output.Files))
			vet := func(values ...any) (string, error) {
				var stream bytes.Buffer
				for _, value := range values {
					fmt.Fprintf(&stream, "%s\n", mustJSON(t, c.object(number, value)))
				}
				command := testtool.Command(t, cue, "vet", "-c", "-d", "#Widget", ".", "jsonl:", "-")
				command.Dir, command.Stdin = filepath.Join(dir, "cue", c.crd(number).Spec.Group, "v1"), &stream
				text, err := command.CombinedOutput()
				return string(text), err
			}
			if text, err := vet(c.Valid...); err != nil {
				t.Errorf("cue vet refuses a valid object:\n%s", text)
			}
			if text, err := vet(c.Invalid[0]); c.Untranslated == "" && (err == nil || !strings.Contains(text, c.Message)) {
				t.Errorf("cue vet on %s: got %q, want a failure with %q", mustJSON(t, c.Invalid[0]), text, c.Message)
			}
		})
	}
}
