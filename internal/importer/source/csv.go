package source

import (
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/importer/sheet"
)

// CSVOptions say how to read a hardware.csv.
type CSVOptions struct {
	// EKSA gives the machines all the fields that EKS Anywhere gives them.
	EKSA bool
	// Keep names the unknown columns to keep as annotations.
	Keep []string
}

// csvReader reads the CSV files of one import.
type csvReader struct {
	sheet.Layout
	eksa bool
	// seen are the columns that any file had.
	seen []string
}

func newCSVReader(options CSVOptions) (*csvReader, error) {
	reader := &csvReader{Layout: sheet.Layout{Columns: columns}, eksa: options.EKSA}
	for _, typed := range options.Keep {
		name := sheet.ColumnName(typed)
		if slices.ContainsFunc(columns, func(column sheet.Column) bool { return column.Secret && column.Name == name }) {
			return nil, fmt.Errorf("--keep-column %s: no credential is ever a value; --secrets-out FILE writes them as Secrets", typed)
		}
		reader.Keep = append(reader.Keep, name)
	}
	return reader, nil
}

func (c *csvReader) read(inv *inventory.Inventory, file string, text []byte) {
	read := c.Read(file, text)
	inv.Report(read.Findings...)
	inv.Notes = append(inv.Notes, read.Notes...)
	if read.HasSecrets {
		inv.Unquotable = append(inv.Unquotable, file)
	}
	for _, cells := range read.Rows {
		readRow(inv, cells, read.Columns, c.eksa)
	}
	c.seen = append(c.seen, read.Columns...)
}

// checkKept refuses a column to keep that no file had.
func (c *csvReader) checkKept() error {
	for _, name := range c.Keep {
		if !slices.Contains(c.seen, name) {
			return fmt.Errorf("--keep-column %s: no CSV file has a header with that column", name)
		}
	}
	return nil
}
