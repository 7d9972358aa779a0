package source

import (
	"encoding/base64"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/importer/sheet"
	"wrought.dev/wrought/internal/importer/tree"
)

// extraPrefix starts the annotations that keep a CSV's extra columns.
const extraPrefix = "csv.wrought.dev/"

// EKSANamespace is where EKS Anywhere keeps its objects.
const EKSANamespace = "eksa-system"

// row is the filled cells of one machine, by column.
type row struct {
	*tree.Node
	into *Inventory
	// columns are those that the file has.
	columns  []string
	eksa     bool
	hostname string
}

func (r *row) fault(cell *tree.Node, column, message string) {
	r.into.Fault(cell.At, r.hostname, column, "%s", message)
}

func (r *row) list(items ...*tree.Node) *tree.Node {
	return &tree.Node{At: r.At, IsList: true, Children: items}
}

// object starts one of the row's objects.
func (r *row) object(name string) *tree.Node {
	object := &tree.Node{At: r.At}
	object.Put(r.With(name), "metadata", "name")
	if r.eksa {
		object.Put(r.With(EKSANamespace), "metadata", "namespace")
	}
	return object
}

// convert adds the row's objects to the inventory.
func (r *row) convert() {
	r.hostname = r.Get("hostname").Text()
	// An empty mac is the fleet's checks' to report.
	needed := []string{"hostname", "ip_address", "gateway", "nameservers", "disk"}
	if !r.eksa {
		needed = needed[:2]
	}
	for _, column := range needed {
		if r.Get(column) == nil && slices.Contains(r.columns, column) {
			r.fault(r.Node, column, "is empty")
		}
	}

	name := strings.ToLower(r.hostname)
	if name == "" {
		name = "row-" + strconv.Itoa(r.At.Line)
	}
	hardware, port := r.object(name), r.port()
	if hostname := r.Take("hostname"); hostname != nil {
		hardware.Get("metadata", "name").At = hostname.At
		hardware.Put(hostname, "spec", "metadata", "instance", "hostname")
	}
	hardware.Put(r.list(port), "spec", "interfaces")
	if device := r.Take("disk"); device != nil {
		disk := &tree.Node{At: device.At}
		disk.Put(device, "device")
		hardware.Put(r.list(disk), "spec", "disks")
	}
	r.labels(hardware)
	r.bmc(hardware, name)
	if r.eksa {
		r.addEKSA(hardware.Get("spec"), port)
	}

	facts := &tree.Node{At: r.At}
	facts.Put(r.number("unit", unitForm), "location", "unit")
	for _, cell := range slices.Clone(r.Children) {
		if home := factColumns[cell.Key]; home != nil && facts.Get(home...) == nil {
			facts.Put(cell, home...)
		} else {
			hardware.Put(cell, "metadata", "annotations", extraPrefix+cell.Key)
		}
	}
	r.into.Hardware = append(r.into.Hardware, Object{Node: hardware, Facts: facts})
}

func (r *row) port() *tree.Node {
	port := &tree.Node{At: r.At}
	port.Put(r.Take("mac"), "dhcp", "mac")
	address, netmask, gateway := r.Take("ip_address"), r.Take("netmask"), r.Take("gateway")
	netmask = netmask.With(asNetmask(netmask.Text()))
	if address != nil {
		port.Put(address, "dhcp", "ip", "address")
		port.Put(netmask, "dhcp", "ip", "netmask")
		port.Put(gateway, "dhcp", "ip", "gateway")
	}
	port.Put(r.list(parts(r.Take("nameservers"))...).Filled(), "dhcp", "name_servers")
	vlan := r.Take("vlan_id")
	port.Put(vlan.With(sheet.Whole(vlan.Text())), "dhcp", "vlan_id")
	return port
}

// asNetmask spells a prefix length as a netmask, and leaves other text as it is.
func asNetmask(cell string) string {
	if bits, err := strconv.ParseUint(sheet.Whole(strings.TrimPrefix(cell, "/")), 10, 8); err == nil && bits <= 32 {
		return net.IP(net.CIDRMask(int(bits), 32)).String()
	}
	return cell
}

func parts(cell *tree.Node) (all []*tree.Node) {
	for _, item := range items(cell.Text()) {
		all = append(all, cell.With(item))
	}
	return all
}

// number takes a column's cell as a whole number.
func (r *row) number(column string, form sheet.Form) *tree.Node {
	cell := r.Take(column)
	if cell != nil && !form.Fits(cell.Text()) {
		r.fault(cell, column, "is not "+form.Title)
		return nil
	}
	n, _ := strconv.ParseInt(sheet.Whole(cell.Text()), 10, 64)
	return cell.With(n)
}

func (r *row) labels(hardware *tree.Node) {
	labels := parts(r.Take("labels"))
	if len(labels) > maxEntries {
		r.fault(labels[0], "labels", "has more entries than the limit of "+strconv.Itoa(maxEntries))
		return
	}
	for _, label := range labels {
		key, value, ok := strings.Cut(label.Text(), "=")
		switch key = strings.TrimSpace(key); {
		case !ok:
			r.fault(label, "labels", "each label must be key=value, with | between them")
		case hardware.Get("metadata", "labels", key) != nil:
			r.fault(label, "labels", "a key is given twice")
		default:
			hardware.Put(label.With(strings.TrimSpace(value)), "metadata", "labels", key)
		}
	}
}

func (r *row) bmc(hardware *tree.Node, name string) {
	host, port, username, password := r.Take("bmc_ip"), r.number("bmc_port", portForm), r.Take("bmc_username"), r.Take("bmc_password")
	if host == nil {
		if username != nil || password != nil {
			r.fault(r.Node, "bmc_ip", "is empty, although the row has BMC credentials")
		} else if port != nil {
			r.fault(r.Node, "bmc_ip", "is empty, although the row has a bmc_port")
		}
		return
	}
	machine, secret := r.object("bmc-"+name), r.object("bmc-"+name+"-auth")
	hardware.Put(r.With("bmc-"+name), "spec", "bmcRef", "name")
	machine.Put(host, "spec", "connection", "host")
	machine.Put(r.With("bmc-"+name+"-auth"), "spec", "connection", "authSecretRef", "name")
	if r.eksa {
		connection := machine.Get("spec", "connection")
		connection.Put(r.With(true), "insecureTLS")
		connection.Put(r.With(int64(0)), "port")
		connection.Put(r.list(r.With("gofish")), "providerOptions", "preferredOrder")
		secret.Put(r.With("true"), "metadata", "labels", "clusterctl.cluster.x-k8s.io/move")
	}
	// As a BMC's one port, IPMI's usual one would cut off Redfish, and the other way round.
	if !IsUsualPort(port.Int()) {
		for _, path := range [][]string{{"port"}, {"providerOptions", "ipmitool", "port"}, {"providerOptions", "redfish", "port"}} {
			machine.Get("spec", "connection").Put(port.With(port.Value), path...)
		}
	}
	r.into.Machines = append(r.into.Machines, Object{Node: machine})

	if username == nil || password == nil {
		r.into.Note("a BMC lacks its username or password, so its Secret is yours to make")
		return
	}
	secret.Put(r.With("kubernetes.io/basic-auth"), "type")
	secret.Put(r.With(base64.StdEncoding.EncodeToString([]byte(username.Text()))), "data", "username")
	secret.Put(r.With(base64.StdEncoding.EncodeToString([]byte(password.Text()))), "data", "password")
	r.into.Secrets = append(r.into.Secrets, Object{Node: secret})
}

// addEKSA adds what EKS Anywhere gives each machine, less allowPXE.
func (r *row) addEKSA(spec, port *tree.Node) {
	port.Put(r.With("x86_64"), "dhcp", "arch")
	port.Put(r.With(true), "dhcp", "uefi")
	port.Put(r.With(int64(4294967294)), "dhcp", "lease_time")
	port.Put(r.With(true), "netboot", "allowWorkflow")
	spec.Put(r.With("onprem"), "metadata", "facility", "facility_code")
	spec.Put(r.With("c2.medium.x86"), "metadata", "facility", "plan_slug")
	spec.Put(r.With(true), "metadata", "instance", "allow_pxe")
	spec.Put(r.With(true), "metadata", "instance", "always_pxe")
	spec.Put(&tree.Node{At: r.At}, "metadata", "instance", "operating_system")

	address := port.Get("dhcp", "ip", "address")
	if _, err := netip.ParseAddr(address.Text()); err == nil {
		ip := &tree.Node{At: r.At}
		ip.Put(address.With(address.Value), "address")
		ip.Put(r.With(true), "public")
		spec.Put(r.list(ip), "metadata", "instance", "ips")
	}
}
