package add

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/sheet"
)

// field is what a column holds: a kind, and for some kinds a port's name or a key.
type field struct{ kind, key string }

func (f field) String() string { return strings.TrimSuffix(f.kind+":"+f.key, ":") }

// kind is the form of a field's cells, and its usual headings as sheet.ColumnName spells them.
type kind struct {
	form     sheet.Form
	headings *regexp.Regexp
}

const (
	bmcWord = `(bmc|ipmi|i?drac\d*|ilo\d*|ilom|xcc|imm|cimc|irmc|oob)`
	macWord = `mac(_?addr(ess)?)?\d*`
	// nicWord is strict, since a switch or an iSCSI function has a MAC too.
	nicWord = `((nic|lan|lom|ocp|eth|ethernet|port|p|slot|onboard|embedded|integrated|network|host|primary|secondary)\d*|\d+|` + linuxPort + `)`
	// linuxPort is a name that Linux gives a port.
	linuxPort = `(eth|eno|em|ens|enp)\d[a-z0-9]*`
	ipWord    = `(ip|ip_?v?[46])(_addr(ess)?)?`
)

func headings(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }

var kinds = map[string]kind{
	"name":        {nameForm, headings(`((host|device|server|node|machine)_?)?name`)},
	"serial":      {serialForm, headings(`((system|server)_)?(serial(_?(number|num|no|nr))?|s_?n|(service|svc)_?tag)`)},
	"asset-tag":   {serialForm, headings(`asset_?(tag|number|no)`)},
	"mac":         {sheet.MAC, headings(`(` + nicWord + `_?)*` + macWord + `(_` + nicWord + `)*`)},
	"boot-mac":    {sheet.MAC, headings(`(pxe|boot|pxe_boot)_?(nic_)?` + macWord + `|` + macWord + `_(pxe|boot)`)},
	"bmc-mac":     {sheet.MAC, headings(bmcWord + `_?((nic|lan|port)_)?` + macWord + `|` + macWord + `_` + bmcWord)},
	"address":     {addressForm, headings(`((primary|host)_)?` + ipWord)},
	"bmc-address": {addressForm, headings(bmcWord + `_?(` + ipWord + `|address)`)},
	"site":        {nameForm, headings(`site|data_?cent(er|re)`)},
	"rack":        {nameForm, headings(`(rack|cabinet)(_(name|id|number|no))?`)},
	"unit":        {unitForm, headings(`(rack_?)?(r?u|unit|(u_)?position(_u)?)`)},
	"slot":        {nameForm, headings(`slot|sled`)},
	"vendor":      {sheet.Text, headings(`vendor|manufacturer`)},
	"model":       {sheet.Text, headings(`((system|server)_)?model(_name)?|device_type|product_name`)},
	"pool":        {nameForm, headings(`pool`)},
	"label":       {form: nameForm},
	"annotation":  {form: sheet.Text},
}

var (
	nameForm = sheet.Form{Title: "a name of up to 63 letters, digits, spaces, dashes, dots and underscores", Fits: func(cell string) bool {
		return validation.IsValidLabelValue(dashed(cell)) == nil
	}}
	rounded    = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	serialForm = sheet.Form{Title: "a serial on one line, with all its digits", Fits: func(cell string) bool {
		return sheet.Text.Fits(cell) && !rounded.MatchString(cell)
	}}
	unitForm = sheet.Form{Title: "a rack unit from 1 to 100, such as 12 or U12", Fits: func(cell string) bool {
		return sheet.Number(100).Fits(bareUnit(cell))
	}}
	addressForm = sheet.Form{Title: sheet.IP.Title, Telling: true, Fits: func(cell string) bool { return bareAddress(cell).IsValid() }}
)

func bareUnit(cell string) string { return strings.TrimLeft(cell, "Uu ") }

// bareAddress drops the prefix length that NetBox adds.
func bareAddress(cell string) netip.Addr {
	if prefix, err := netip.ParsePrefix(cell); err == nil {
		return prefix.Addr()
	}
	address, _ := netip.ParseAddr(cell)
	return address
}

// columns says which field a heading stands for.
type columns struct {
	// mapped is the user's word, and a zero field there leaves a column out.
	mapped map[string]field
}

// parseColumns reads mappings such as "Host Tag=serial".
func parseColumns(mappings []string) (columns, error) {
	c := columns{map[string]field{}}
	for _, mapping := range mappings {
		at := strings.LastIndex(mapping, "=")
		if at < 0 {
			return c, fmt.Errorf("--column %q: write HEADING=FIELD", mapping)
		}
		var f field
		f.kind, f.key, _ = strings.Cut(strings.TrimSpace(mapping[at+1:]), ":")
		names := slices.Sorted(maps.Keys(kinds))
		switch needsKey := f.kind == "label" || f.kind == "annotation"; {
		case f.kind != "" && !slices.Contains(names, f.kind):
			return c, fmt.Errorf("--column %q: there is no such field%s", mapping, cmp.Or(finding.Suggest(f.kind, names), "; use one of "+strings.Join(names, ", ")))
		case needsKey && f.key == "":
			return c, fmt.Errorf("--column %q: write %s:KEY", mapping, f.kind)
		case !needsKey && f.key != "" && f.kind != "mac":
			return c, fmt.Errorf("--column %q: only mac, label and annotation take a name after a colon", mapping)
		}
		c.mapped[sheet.ColumnName(mapping[:at])] = f
	}
	return c, nil
}

var portInHeading = regexp.MustCompile(`(?:^|_)(` + linuxPort + `)(?:_|$)`)

// field returns zero for a heading that is not read.
func (c columns) field(heading string) field {
	if f, isMapped := c.mapped[heading]; isMapped {
		return f
	}
	// No heading matches two kinds.
	for name, kind := range kinds {
		if kind.headings == nil || !kind.headings.MatchString(heading) {
			continue
		}
		if port := portInHeading.FindStringSubmatch(heading); port != nil {
			return field{name, strings.TrimSuffix(port[1], "mac")}
		}
		return field{kind: name}
	}
	return field{}
}

func (c columns) layout() sheet.Layout {
	return sheet.Layout{
		Header: `a NIC's MAC, such as "NIC1 MAC"; if yours has another heading, pass --column HEADING=mac`,
		Blanks: []string{"-", "–", "—", "n/a", "#n/a", "none", "null", "tbd"},
		Find: func(heading string) *sheet.Column {
			f := c.field(heading)
			if f.kind == "" {
				return nil
			}
			return &sheet.Column{Name: heading, Form: kinds[f.kind].form, MarksHeader: f.kind == "mac" || f.kind == "boot-mac"}
		},
	}
}
