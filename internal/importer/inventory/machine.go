package inventory

import (
	"net"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// Machine is one machine's values, with nothing factored out yet.
type Machine struct {
	// Node is keyed by the machine's name.
	*document.Node
	Addresses []Address
	// Model, Pool and PartOf are the names that its labels give, if any.
	Model, Pool, PartOf string
}

// Draft is a machine that a source is filling in.
type Draft struct {
	*Machine
	*Inventory
	// Attributes, Instance and PassThrough become its attributes, instance and
	// instance.tinkerbell, unless they stay empty.
	Attributes, Instance, PassThrough *document.Node

	fleet *Fleet
}

func newDraft(inv *Inventory, fleet *Fleet, entry Entry) *Draft {
	at := entry.At
	if entry.Name != nil {
		at = entry.Name.At
	}
	return &Draft{
		Machine: &Machine{Node: &document.Node{Key: entry.Name.Text(), At: at}}, Inventory: inv, fleet: fleet,
		Attributes: &document.Node{At: at}, Instance: &document.Node{At: at}, PassThrough: &document.Node{At: at},
	}
}

func (d *Draft) finish() *Machine {
	d.Instance.Put(d.PassThrough.Filled(), "tinkerbell")
	d.Put(d.Attributes.Filled(), "attributes")
	d.Put(d.Instance.Filled(), "instance")
	return d.Machine
}

// Reportf adds a finding about one of the machine's nodes.
func (d *Draft) Reportf(node *document.Node, field finding.Path, code finding.Code, format string, args ...any) {
	d.Report(finding.Place{Position: node.At, Machine: d.Key, Field: field}.Finding(code, format, args...))
}

// SetHostname sets the OS's host name, unless it is the default.
func (d *Draft) SetHostname(hostname *document.Node) {
	if hostname.Text() != d.Key && hostname.Text() != "" {
		d.Instance.Put(hostname, "hostname")
	}
}

// AddPort adds a network port, whose MAC may be missing.
func (d *Draft) AddPort(name string, at finding.Position, mac *document.Node) {
	port := &document.Node{At: at}
	port.Put(mac.WithText(CanonicalMAC(mac.Text())), "mac")
	d.Attributes.Put(port, "interfaces", name)
}

// CanonicalMAC spells a MAC as it is rendered, and leaves other text as it is.
func CanonicalMAC(typed string) string {
	if mac, err := net.ParseMAC(typed); err == nil {
		return mac.String()
	}
	return typed
}

// IsName says whether text can name a site, a model, a pool or a network.
func IsName(text string) bool { return text != "" && validation.IsValidLabelValue(text) == nil }

// WholeNumber returns the number that a text spells, or nil.
func WholeNumber(text *document.Node) *document.Node {
	if n, err := strconv.ParseInt(text.Text(), 10, 32); err == nil {
		return text.WithInt(n)
	}
	return nil
}
