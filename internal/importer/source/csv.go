package source

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/tree"
)

// maxTitleLines is how far down a file its header may be.
const maxTitleLines = 100

var (
	requiredColumns = []string{"hostname", "mac", "ip_address", "netmask", "gateway", "nameservers", "labels", "disk"}
	optionalColumns = []string{"bmc_ip", "bmc_username", "bmc_password", "vlan_id"}
	eksaColumns     = slices.Concat(requiredColumns, optionalColumns)

	// factColumns are the extra columns that have a home in the attributes.
	factColumns = map[string][]string{
		"vendor": {"vendor"}, "bmc_vendor": {"vendor"}, "model": {"model"}, "serial": {"serial"},
		"asset_tag": {"assetTag"}, "site": {"location", "site"}, "rack": {"location", "rack"},
	}
	// credentialColumn matches an extra column that could hold a password.
	credentialColumn = regexp.MustCompile(`pas|pw|secret|token|key|cred|auth|user|login|bmc|ipmi|ilo|idrac`)
	notInColumnName  = regexp.MustCompile(`[^a-z0-9]+`)
)

// header is the row that names the columns.
type header struct {
	separator rune
	// offset and linesBefore say where the row starts.
	offset, linesBefore int
}

func columnName(cell string) string {
	return strings.Trim(notInColumnName.ReplaceAllString(strings.ToLower(cell), "_"), "_")
}

func (h header) reader(text []byte) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = h.separator, -1, true
	reader.TrimLeadingSpace = h.separator != '\t'
	return reader
}

// findHeader returns the first line with three of EKS Anywhere's columns.
func findHeader(text []byte) (header, bool) {
	var h header
	for line := range bytes.Lines(text) {
		for _, h.separator = range ",;\t" {
			cells, _ := h.reader(line[:min(len(line), 64<<10)]).Read()
			if len(slices.DeleteFunc(cells, func(cell string) bool { return !slices.Contains(eksaColumns, columnName(cell)) })) >= 3 {
				return h, true
			}
		}
		if h.offset, h.linesBefore = h.offset+len(line), h.linesBefore+1; h.linesBefore == maxTitleLines {
			break
		}
	}
	return h, false
}

// table reads the rows under a header. Its findings quote no cell.
type table struct {
	*Inventory
	header
	file    string
	eksa    bool
	records *csv.Reader
	lines   [][]byte
	// names are the columns as written, and columns those to read.
	names, columns []string
}

func readCSV(file string, text []byte, eksa bool) *Inventory {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	t := &table{Inventory: &Inventory{}, file: file, eksa: eksa}
	var found bool
	if t.header, found = findHeader(text); !found {
		t.Fault(finding.Position{File: file, Line: 1}, "", "",
			"none of the first %d lines is a header with the columns %s, split by commas, semicolons or tabs", maxTitleLines, strings.Join(requiredColumns, ", "))
		return t.Inventory
	}
	t.records, t.lines = t.reader(text[t.offset:]), bytes.Split(text, []byte("\n"))
	for {
		cells, err := t.records.Read()
		if errors.Is(err, io.EOF) {
			return t.Inventory
		}
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		switch {
		case isBroken:
			t.Fault(finding.Position{File: file, Line: t.linesBefore + broken.StartLine}, "", "",
				"a quote is out of place or not closed; put the whole cell in quotes, and double each quote inside it")
			if t.names == nil {
				return t.Inventory
			}
		case t.names == nil:
			t.readHeader(cells)
		default:
			t.readRow(cells)
		}
	}
}

func (t *table) at(cell int) finding.Position {
	line, column := t.records.FieldPos(cell)
	return finding.Position{File: t.file, Line: t.linesBefore + line, Column: column}
}

func (t *table) readHeader(cells []string) {
	if len(cells) > maxEntries {
		t.Fault(t.at(0), "", "", "the header has more columns than the limit of %d", maxEntries)
		cells = cells[:maxEntries]
	}
	for _, cell := range cells {
		t.names = append(t.names, columnName(cell))
	}
	t.columns = slices.Clone(t.names)
	missing := slices.DeleteFunc(slices.Clone(eksaColumns), func(name string) bool { return slices.Contains(t.names, name) })
	for i, name := range t.names {
		known := slices.Contains(eksaColumns, name) || factColumns[name] != nil
		switch typo := finding.Suggest(name, missing); {
		case name == "":
			continue
		case slices.Index(t.names, name) < i:
			t.Fault(t.at(i), "", name, "the column is given twice")
		case known:
			continue
		case typo != "" && len(name) > 4:
			t.Fault(t.at(i), "", name, "unknown column%s", typo)
		case credentialColumn.MatchString(name):
			t.Note("left out the column " + name + ", which could hold a credential")
		default:
			t.Note("kept the column " + name + " as the annotation " + extraPrefix + name)
			continue
		}
		t.columns[i] = "-"
	}
	for _, name := range missing {
		if slices.Contains(requiredColumns, name) {
			t.Fault(t.at(0), "", name, "the column is missing")
		}
	}
}

func (t *table) readRow(cells []string) {
	filled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
	isRequired := func(name string) bool { return slices.Contains(requiredColumns, name) }
	switch shared := min(len(cells), len(t.names)); {
	case !slices.ContainsFunc(cells, filled):
		return
	case strings.HasPrefix(cells[0], "#") && !strings.HasPrefix(t.names[0], "bmc_") && (len(cells) == 1 || slices.Contains(eksaColumns, t.names[0])):
		t.Note("skipped a row that starts with #")
		return
	case slices.EqualFunc(cells, t.names, func(cell, name string) bool { return len(cell) >= len(name) && columnName(cell) == name }):
		// Files that were joined repeat the header.
		return
	case slices.ContainsFunc(cells[shared:], filled) || slices.ContainsFunc(t.names[shared:], isRequired):
		// Its cells may have shifted, and a password with them.
		t.Fault(t.at(0), "", "", "the row has %d cells and the header has %d; a cell that holds %q needs quotes", len(cells), len(t.names), t.separator)
		return
	}

	r := row{Node: &tree.Node{At: t.at(0), Children: make([]*tree.Node, 0, len(t.columns))}, table: t}
	for i, cell := range cells[:min(len(cells), len(t.columns))] {
		at, column := t.at(i), t.columns[i]
		// Spaces inside quotes may be a part of a password.
		if column != "bmc_password" || !bytes.HasPrefix(t.lines[at.Line-1][at.Column-1:], []byte(`"`)) {
			cell = strings.TrimSpace(cell)
		}
		switch {
		case cell == "" || column == "-":
		case !utf8.ValidString(cell):
			t.Fault(at, "", cmp.Or(column, "a cell"), "is not UTF-8; save the file as CSV UTF-8")
		case column == "":
			t.Note("left out a cell whose column has no name")
		default:
			r.Children = append(r.Children, &tree.Node{Key: column, At: at, Value: cell})
		}
	}
	r.convert()
}
