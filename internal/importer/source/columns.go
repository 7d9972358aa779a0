package source

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/importer/sheet"
)

// columns are EKS Anywhere's, and then those that people commonly add.
var columns = []sheet.Column{
	{Name: "hostname", Required: true, Form: hostnameForm},
	{Name: "mac", Required: true, Form: sheet.MAC},
	{Name: "ip_address", Required: true, Form: sheet.IP},
	{Name: "netmask", Required: true, Form: netmaskForm},
	{Name: "gateway", Required: true, Form: sheet.IP},
	{Name: "nameservers", Required: true, Form: listOf("IP addresses with | between them", sheet.IP.Fits)},
	{Name: "labels", Required: true, Form: listOf("Kubernetes labels such as key=value, with | between them", isLabel)},
	{Name: "disk", Required: true, Form: diskForm},
	{Name: "bmc_ip", Form: bmcHostForm},
	{Name: "bmc_username", Secret: true},
	{Name: "bmc_password", Secret: true},
	{Name: "vlan_id", Form: sheet.Form{Title: "a VLAN's number", Fits: regexp.MustCompile(`^\d{1,4}(\.0|(,\d{1,4})*)$`).MatchString}},

	{Name: "bmc_port", Form: portForm},
	{Name: "bmc_mac", Extra: true, Form: sheet.MAC},
	{Name: "bmc_vendor", Extra: true, Form: sheet.Text},
	{Name: "vendor", Extra: true, Form: sheet.Text},
	{Name: "model", Extra: true, Form: sheet.Text},
	{Name: "serial", Extra: true, Form: sheet.Text},
	{Name: "serial_number", Extra: true, Form: sheet.Text},
	{Name: "asset_tag", Extra: true, Form: sheet.Text},
	{Name: "id", Extra: true, Form: sheet.Text},
	{Name: "guid", Extra: true, Form: sheet.Text},
	{Name: "site", Extra: true, Form: nameForm},
	{Name: "rack", Extra: true, Form: nameForm},
	{Name: "slot", Extra: true, Form: nameForm},
	{Name: "unit", Extra: true, Form: unitForm},
}

// factColumns are the columns that have a home in the attributes.
var factColumns = map[string][]string{
	"vendor": {"vendor"}, "bmc_vendor": {"vendor"}, "model": {"model"}, "serial": {"serial"}, "serial_number": {"serial"},
	"asset_tag": {"assetTag"}, "site": {"location", "site"}, "rack": {"location", "rack"}, "slot": {"location", "slot"},
}

var (
	portForm     = sheet.Number(65535)
	unitForm     = sheet.Number(100)
	hostnameForm = sheet.Form{Title: "a host name of letters, digits, dashes and dots", Fits: isHostname}
	diskForm     = sheet.Form{Title: "a device path such as /dev/sda", Telling: true, Fits: regexp.MustCompile(`^/dev/[!-~]+$`).MatchString}
	nameForm     = sheet.Form{Title: "a name of letters, digits, dashes, dots and underscores", Fits: func(cell string) bool {
		return validation.IsValidLabelValue(cell) == nil
	}}
	netmaskForm = sheet.Form{Title: "a netmask such as 255.255.255.0, or a prefix length", Fits: func(cell string) bool {
		return sheet.IP.Fits(asNetmask(cell))
	}}
	// Most passwords would pass for a host name without a dot.
	bmcHostForm = sheet.Form{Title: "an IP address or a host name with its domain, without a port or a path", Fits: func(cell string) bool {
		_, host := inventory.CutScheme(cell)
		return sheet.IP.Fits(strings.Trim(host, "[]")) || strings.Contains(host, ".") && isHostname(host)
	}}
)

func isHostname(cell string) bool { return validation.IsDNS1123Subdomain(strings.ToLower(cell)) == nil }

func isLabel(item string) bool {
	key, value, found := strings.Cut(item, "=")
	return found && validation.IsQualifiedName(strings.TrimSpace(key)) == nil && validation.IsValidLabelValue(strings.TrimSpace(value)) == nil
}

func listOf(title string, fits func(item string) bool) sheet.Form {
	return sheet.Form{Title: title, Fits: func(cell string) bool {
		return !slices.ContainsFunc(items(cell), func(item string) bool { return !fits(item) })
	}}
}

// items splits a cell at each |.
func items(cell string) (all []string) {
	for item := range strings.SplitSeq(cell, "|") {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}
