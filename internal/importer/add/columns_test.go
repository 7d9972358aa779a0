package add

import (
	"strings"
	"testing"

	"wrought.dev/wrought/internal/importer/sheet"
)

func TestHeadings(t *testing.T) {
	for want, typed := range map[string]string{
		"serial":      "Serial|Serial Number|Serial No.|SerialNumber|S/N|SN|Service Tag|ServiceTag|System Serial Number",
		"mac":         "MAC|MAC Address|MAC1|MAC Address 2|NIC1 MAC|NIC 1 MAC Address|NIC1MAC|LAN1_MAC|Embedded NIC 1 Port 2 MAC|NIC.Slot.1-2 MAC|MAC (NIC 1)|LOM1 MAC",
		"mac:eth0":    "eth0 MAC|MAC eth0|eth0MAC",
		"mac:ens1f0":  "ens1f0 MAC address",
		"boot-mac":    "PXE MAC|Boot MAC Address|MAC (PXE)",
		"bmc-mac":     "BMC MAC|IPMI MAC Address|iDRAC9 MAC|iLO MAC|XCC MAC|BMC LAN MAC|MAC (BMC)|BMCMAC",
		"address":     "IP|IP Address|IPv4 Address|IPv6 Address|Primary IP",
		"bmc-address": "BMC IP|OOB IP|iDRAC IP Address|IPMI address",
		"unit":        "U|RU|Unit|Rack Unit|Position|Position (U)|U Position",
		"rack":        "Rack|Rack Name|Rack #|Cabinet",
		"name":        "Name|Hostname|Host Name|Device name",
		"":            "Switch MAC|iSCSI MAC|Mgmt MAC|Machine|NIC1|BMC Password|Disk Serial|Chassis Serial|Position (Device Bay)|Rack face|User name|Netmask|U Height",
	} {
		for heading := range strings.SplitSeq(typed, "|") {
			name, matches := sheet.ColumnName(heading), 0
			for _, kind := range kinds {
				if kind.headings != nil && kind.headings.MatchString(name) {
					matches++
				}
			}
			if got := (columns{}).field(name).String(); got != want || matches > 1 {
				t.Errorf("%s matches %d kinds and is read as %q, want %q", heading, matches, got, want)
			}
		}
	}
}

func TestPortNames(t *testing.T) {
	// A port without a name is written as _.
	for _, c := range []struct{ ports, expected, want string }{
		{"_ _", "", "eth0 eth1"},
		{"_ _ _ _", "eth2 eth3", "eth0 eth1 eth2 eth3"},
		{"_ _", "eth1 eth2", "eth1 eth2"},
		{"_ _ _", "eno1", "eno1 eno2 eno3"},
		{"_ _ _", "eno1 ens1f0", "eno1 ens1f0 port3"},
		{"eth0 eth1 eth2", "eno1 eno2", "eno1 eno2 eth2"},
		{"_ eno1", "eno1 eno2", "eno2 eno1"},
		{"enp1s0 enp2s0", "enp2s0", "enp1s0 enp2s0"},
	} {
		var ports []port
		for name := range strings.FieldsSeq(c.ports) {
			ports = append(ports, port{name: strings.Trim(name, "_")})
		}
		if got := strings.Join(portNames(ports, strings.Fields(c.expected)), " "); got != c.want {
			t.Errorf("%s among %s: got %s, want %s", c.ports, c.expected, got, c.want)
		}
	}
}
