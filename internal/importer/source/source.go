// Package source reads the files of an import into one inventory. It reads EKS
// Anywhere's hardware.csv itself, and hands YAML and JSON to package manifests.
package source

import (
	"io"
	"path/filepath"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/tinkerbell/manifests"
)

// Files reads files, of which - is stdin.
func Files(paths []string, stdin io.Reader, options CSVOptions) (*inventory.Inventory, error) {
	sheets, err := newCSVReader(options)
	if err != nil {
		return nil, err
	}
	inv := inventory.New()
	for _, path := range paths {
		text, err := document.ReadInput(path, stdin)
		if err != nil {
			return nil, err
		}
		switch ext := strings.ToLower(filepath.Ext(path)); {
		case ext == ".json" || ext == ".jsonl":
			manifests.ReadJSON(inv, path, text)
		case ext == ".csv" || ext == ".tsv" || ext != ".yaml" && ext != ".yml" && sheets.HasHeader(text):
			sheets.read(inv, path, text)
		default:
			manifests.Read(inv, path, text)
		}
	}
	return inv, sheets.checkKept()
}
