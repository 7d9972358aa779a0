package source

import (
	"encoding/base64"
	"net"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/importer/sheet"
)

const (
	// extraPrefix starts the annotations that keep a CSV's extra columns.
	extraPrefix = "csv.wrought.dev/"
	maxLabels   = 1000
)

// rowReader takes the filled cells of one row, by column, and checks them.
type rowReader struct {
	*document.Node
	inv      *inventory.Inventory
	hostname string
}

// readRow adds a row's machine to the inventory, and its BMC's Secret.
func readRow(inv *inventory.Inventory, cells *document.Node, columns []string, eksa bool) {
	r := &rowReader{Node: cells, inv: inv, hostname: cells.Get("hostname").Text()}
	// An empty mac is left to the fleet's checks.
	needed := []string{"hostname", "ip_address"}
	if eksa {
		needed = append(needed, "gateway", "nameservers", "disk")
	}
	for _, column := range needed {
		if r.Get(column) == nil && slices.Contains(columns, column) {
			r.report(r.Node, column, finding.MissingField, "is empty")
		}
	}

	m := &machine{row: r.Node, eksa: eksa, hostname: r.Take("hostname"), mac: r.Take("mac"), disk: r.Take("disk")}
	if m.name = m.hostname.WithText(strings.ToLower(r.hostname)); m.name == nil {
		m.name = r.WithText("row-" + strconv.Itoa(r.At.Line))
	}
	if eksa {
		m.namespace = r.WithText(eksaNamespace)
	}
	r.readNetwork(m)
	r.readLabels(m)
	r.readBMC(m)
	r.readRest(m)
	inv.Entries = append(inv.Entries, inventory.Entry{Name: m.name, Namespace: m.namespace, At: r.At, Fill: m.fill})
}

func (r *rowReader) report(cell *document.Node, column string, code finding.Code, message string) {
	r.inv.Report(finding.Place{Position: cell.At, Machine: r.hostname, Field: finding.Path{column}}.Finding(code, "%s", message))
}

func (r *rowReader) readNetwork(m *machine) {
	netmask, vlan := r.Take("netmask"), r.Take("vlan_id")
	m.address, m.gateway = r.Take("ip_address"), r.Take("gateway")
	m.netmask, m.vlan = netmask.WithText(asNetmask(netmask.Text())), vlan.WithText(sheet.Whole(vlan.Text()))
	m.nameservers = (&document.Node{At: r.At, Kind: document.List, Children: parts(r.Take("nameservers"))}).Filled()
}

// asNetmask spells a prefix length as a netmask, and leaves other text as it is.
func asNetmask(cell string) string {
	if bits, err := strconv.ParseUint(sheet.Whole(strings.TrimPrefix(cell, "/")), 10, 8); err == nil && bits <= 32 {
		return net.IP(net.CIDRMask(int(bits), 32)).String()
	}
	return cell
}

func parts(cell *document.Node) (all []*document.Node) {
	for _, item := range items(cell.Text()) {
		all = append(all, cell.WithText(item))
	}
	return all
}

// number takes a column's cell as a whole number.
func (r *rowReader) number(column string, form sheet.Form) *document.Node {
	cell := r.Take(column)
	if cell != nil && !form.Fits(cell.Text()) {
		r.report(cell, column, finding.InvalidValue, "is not "+form.Title)
		return nil
	}
	return inventory.WholeNumber(cell.WithText(sheet.Whole(cell.Text())))
}

func (r *rowReader) readLabels(m *machine) {
	labels := parts(r.Take("labels"))
	if len(labels) > maxLabels {
		r.report(labels[0], "labels", finding.Limit, "has more entries than the limit of "+strconv.Itoa(maxLabels))
		return
	}
	for _, label := range labels {
		key, value, ok := strings.Cut(label.Text(), "=")
		switch key = strings.TrimSpace(key); {
		case !ok:
			r.report(label, "labels", finding.InvalidValue, "each label must be key=value, with | between them")
		case m.metadata.Get("labels", key) != nil:
			r.report(label, "labels", finding.Duplicate, "a key is given twice")
		default:
			m.metadata.Put(label.WithText(strings.TrimSpace(value)), "labels", key)
		}
	}
}

// readBMC hands the credentials to a Secret, so that they never reach the machine.
func (r *rowReader) readBMC(m *machine) {
	m.bmcAddress, m.bmcPort = r.Take("bmc_ip"), r.number("bmc_port", portForm)
	username, password := r.Take("bmc_username"), r.Take("bmc_password")
	if m.bmcAddress == nil {
		if username != nil || password != nil {
			r.report(r.Node, "bmc_ip", finding.MissingField, "is empty, although the row has BMC credentials")
		} else if m.bmcPort != nil {
			r.report(r.Node, "bmc_ip", finding.MissingField, "is empty, although the row has a bmc_port")
		}
		return
	}
	r.inv.BMCHosts[inventory.BareHost(m.bmcAddress.Text())]++
	if username == nil || password == nil {
		r.inv.Note("a BMC lacks its username or password, so its Secret is yours to make")
		return
	}

	secret := &document.Node{At: r.At}
	secret.Put(r.WithText(inventory.SecretName(m.name.Text())), "metadata", "name")
	if m.eksa {
		secret.Put(r.WithText(eksaNamespace), "metadata", "namespace")
		secret.Put(r.WithText("true"), "metadata", "labels", "clusterctl.cluster.x-k8s.io/move")
	}
	secret.Put(r.WithText("kubernetes.io/basic-auth"), "type")
	secret.Put(r.WithText(base64.StdEncoding.EncodeToString([]byte(username.Text()))), "data", "username")
	secret.Put(r.WithText(base64.StdEncoding.EncodeToString([]byte(password.Text()))), "data", "password")
	r.inv.AddSecret(secret)
}

// readRest makes each cell that is left an attribute, or else an annotation.
func (r *rowReader) readRest(m *machine) {
	m.facts.Put(r.number("unit", unitForm), "location", "unit")
	for _, cell := range r.Children {
		if home := factColumns[cell.Key]; home != nil && m.facts.Get(home...) == nil {
			m.facts.Put(cell, home...)
		} else {
			m.metadata.Put(cell, "annotations", extraPrefix+cell.Key)
		}
	}
}
