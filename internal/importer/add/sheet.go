package add

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fvbommel/sortorder"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/sheet"
	"wrought.dev/wrought/schemas"
)

// ReadSheet reads a CSV with a row to a machine. Each mapping is HEADING=FIELD.
func ReadSheet(path string, stdin io.Reader, mappings []string) (*Delivery, error) {
	columns, err := parseColumns(mappings)
	if err != nil {
		return nil, err
	}
	text, err := document.ReadInput(path, stdin)
	if err != nil {
		return nil, err
	}
	read := columns.layout().Read(path, text)
	for _, heading := range slices.Sorted(maps.Keys(columns.mapped)) {
		if len(read.Columns) > 0 && !slices.Contains(read.Columns, heading) && !slices.Contains(read.Unread, heading) {
			return nil, fmt.Errorf("--column: %s has no column %q%s", path, heading, finding.Suggest(heading, read.Unread))
		}
	}

	r := &rowReader{fields: map[string]field{}, findings: read.Findings}
	var how []string
	for _, heading := range read.Columns {
		if _, repeated := r.fields[heading]; repeated {
			continue
		}
		r.fields[heading] = columns.field(heading)
		how = append(how, heading+" as "+r.fields[heading].String())
		if r.fields[heading].kind == "mac" {
			r.nics = append(r.nics, heading)
		}
	}
	sortNICs(r.nics)

	delivery := &Delivery{notes: finding.List{note("read %s", strings.Join(how, ", "))}}
	if len(read.Unread) > 0 {
		delivery.notes = append(delivery.notes, note("left out %s; if one holds no secret, --column HEADING=FIELD reads it", strings.Join(read.Unread, ", ")))
	}
	for _, text := range slices.Compact(read.Notes) {
		delivery.notes = append(delivery.notes, note("%s", text))
	}
	for _, row := range read.Rows {
		delivery.arrivals = append(delivery.arrivals, r.read(row))
	}
	if len(r.findings) > 0 {
		r.findings.Sort()
		return nil, r.findings
	}
	return delivery, nil
}

var notTheCard = regexp.MustCompile(`\d|_|mac|addr(ess)?`)

// sortNICs puts "NIC1 MAC" before "NIC2 MAC", and keeps the order of unlike headings.
func sortNICs(headings []string) {
	first := map[string]int{}
	for i, heading := range slices.Backward(headings) {
		first[notTheCard.ReplaceAllString(heading, "")] = i
	}
	slices.SortStableFunc(headings, func(a, b string) int {
		return cmp.Or(first[notTheCard.ReplaceAllString(a, "")]-first[notTheCard.ReplaceAllString(b, "")], sortorder.NaturalCompare(a, b))
	})
}

type rowReader struct {
	fields map[string]field
	// nics are the headings of the NICs' MACs, in the NICs' order.
	nics     []string
	findings finding.List
}

func (r *rowReader) read(row *document.Node) *arrival {
	m := newArrival(finding.Position{File: row.At.File, Line: row.At.Line})
	given := map[field]*document.Node{}
	for _, cell := range row.Children {
		f := r.fields[cell.Key]
		if first := given[f]; first != nil && first.Text() != cell.Text() && f.kind != "mac" && f.kind != "address" {
			r.findings = append(r.findings, finding.At(cell.At, finding.Conflict,
				"the columns %s and %s are both read as %s, and differ; leave one out, as with --column %[2]s=", first.Key, cell.Key, f))
		}
		given[f] = cell
		m.set(f, cell.Text())
	}
	for _, heading := range r.nics {
		m.ports = append(m.ports, port{source: heading, name: r.fields[heading].key, mac: sheet.CanonicalMAC(row.Get(heading).Text())})
	}
	if m.bootMAC != "" && !slices.Contains(m.macs(), m.bootMAC) {
		m.ports = slices.Insert(m.ports, 0, port{source: given[field{kind: "boot-mac"}].Key, mac: m.bootMAC})
	}
	return m
}

// set takes a cell that has its field's form.
func (m *arrival) set(f field, cell string) {
	switch f.kind {
	case "name":
		m.name = strings.ToLower(dashed(cell))
	case "serial":
		m.Attributes.Serial = schemas.Text(cell)
	case "asset-tag":
		m.Attributes.AssetTag = schemas.Text(cell)
	case "boot-mac":
		m.bootMAC = sheet.CanonicalMAC(cell)
	case "bmc-mac":
		m.bmc.MAC = schemas.TypedMAC(sheet.CanonicalMAC(cell))
	case "address":
		if address := bareAddress(cell); !slices.Contains(m.addresses, address) {
			m.addresses = append(m.addresses, address)
		}
	case "bmc-address":
		m.bmc.Address = schemas.Host(bareAddress(cell).String())
	case "site":
		m.location.Site = schemas.Name(cell)
	case "rack":
		m.location.Rack = schemas.Name(sheet.Whole(cell))
	case "unit":
		unit, _ := strconv.Atoi(sheet.Whole(bareUnit(cell)))
		m.location.Unit = int32(unit)
	case "slot":
		m.location.Slot = schemas.Name(dashed(sheet.Whole(cell)))
	case "vendor":
		m.Attributes.Vendor = schemas.Text(cell)
	case "model":
		m.Attributes.Model = schemas.Text(cell)
	case "pool":
		m.Pool = schemas.Name(cell)
	case "label":
		put(&m.Labels, schemas.MetadataKey(f.key), schemas.LabelValue(dashed(cell)))
	case "annotation":
		put(&m.Annotations, schemas.MetadataKey(f.key), schemas.Script(cell))
	}
}
