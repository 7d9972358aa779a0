package testfleet

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
)

// Tree is values as plain data.
type Tree = map[string]any

// MachineFields are all fields that reach a machine: its own, and under "network."
// those of its network.
func MachineFields() []Field {
	ofNetwork := slices.DeleteFunc(fieldsOf(".network", reflect.TypeFor[schemas.Network]()), func(field Field) bool {
		return strings.HasPrefix(field.Path, "network.assign.")
	})
	return append(Fields[schemas.Machine](), ofNetwork...)
}

// specimen is a machine with models, pools and networks of its own. In it and in
// the samples, @ stands for its number, and % for that in two hex digits.
const specimen = `
models:
  m@: {firmware: uefi, disks: {a: {device: /dev/sda}, b: {device: /dev/sdb}}, interfaces: {d: {mac: "02:00:00:00:0d:%"}}}
  other@: {firmware: uefi, disks: {a: {device: /dev/sdc}, b: {device: /dev/sdb}}, interfaces: {d: {mac: "02:00:00:00:0d:%"}}}
pools:
  m@: {instance: {installDisk: a, bootInterface: a, sshKeys: [ssh-ed25519 AAAA], bonds: {a0: {members: [c], mode: 802.3ad}}}}
  other@: {instance: {installDisk: b, bootInterface: a, sshKeys: [ssh-ed25519 AAAA], bonds: {a0: {members: [c], mode: 802.3ad}}}}
networks:
  m@: {cidr: 10.@.0.0/24, gateway: 10.@.0.1}
  tagged@: {cidr: 10.@.8.0/24, vlan: 8}
machines:
  m@:
    model: m@
    pool: m@
    attributes:
      interfaces: {a: {mac: "02:00:00:00:0a:%"}, b: {mac: "02:00:00:00:0b:%"}, c: {mac: "02:00:00:00:0c:%"}}
      bmc: {address: 172.16.@.1}
    instance:
      interfaces: {a: {addresses: {m@: 10.@.0.10, tagged@: 10.@.8.10}}}
`

// samplesByType are valid values, as YAML.
var samplesByType = map[string]string{
	"string": "x@", "Text": "x@", "Name": "x@", "ObjectName": "x@", "Hostname": "x@", "LabelValue": "x@", "Script": "x@", "bool": "true",
	"int32": "9", "int64": "9", "Count": "9", "VLAN": "9", "Port": "8443", "Size": "9G", "LinkSpeed": "9G", "Amount": `"9"`, "VLANList": `"9"`,
	"TypedMAC": `"02:00:00:00:0F:%"`, "IP": "10.@.0.9", "Host": "172.16.@.9", "CIDR": "10.@.0.0/23", "DevicePath": "/dev/sdz",
	"URL": "http://example.com/@", "SSHKey": "ssh-ed25519 BBBB", "WWN": "naa.5000C500000000%",
	"Route":                 "{to: 192.0.2.0/24, via: 10.@.0.2}",
	"TinkerbellRoute":       "{destination_descriptor: 192.0.2.0/24, router: 10.@.0.2}",
	"TinkerbellIP":          "{address: 10.@.0.9, public: true}",
	"TinkerbellStorageDisk": "{device: /dev/sda, wipe_table: false, partitions: [{number: 1, size: 9}]}",
	"TinkerbellRAID":        "{name: md0, devices: [/dev/sda]}",
	"TinkerbellFilesystem":  "{mount: {point: /, create: {force: false, options: [-q]}, files: [{path: /x, mode: 420}]}}",
	"RufioSecret":           "{name: key}",
}

// samplesByEnd are for the fields whose path ends so, and whose type allows too much.
var samplesByEnd = map[string]string{
	"^model": "other@", "^pool": "other@", "attributes.arch": "aarch64", "firmware": "bios", "*.type": "ssd", "providers": "[gofish]",
	"bootInterface": "b", "bootNetwork": "tagged@", "installDisk": "b", "policy": "always", "mtu": "9000", "*.dhcp": "false", "uefi": "false",
	"members": "[b, c]", "*.mode": "balance-xor", "crypted_root_password": "$6$salt$hash", "preferredOrder": "[Dell]", "hostScheme": "https",
	"network.gateway": "10.@.0.2", "without.disks": "[b]", "without.interfaces": "[d]", "preferredGateways": "[m@]", "dhcpClient": "both",
	"lacpRate": "fast", "hashPolicy": "layer3+4", "userDataTemplate": `"{{ .name }}"`,
}

// companions are the fields that a field whose path has the key cannot do without.
var companions = map[string][]string{
	"hardware.agentID": {"instance.id"},
	".rpi.":            {"instance.tinkerbell.interfaces.*.netboot.rpi.serialNum"},
	".rpc.":            {"instance.tinkerbell.machine.connection.providerOptions.rpc.consumerURL"},
	".homeassistant.":  {"instance.tinkerbell.machine.connection.providerOptions.homeassistant.switchEntityID"},
	"tftp_server_name": {"instance.tinkerbell.interfaces.*.dhcp.boot_file_name"},
	"boot_file_name":   {"instance.tinkerbell.interfaces.*.dhcp.tftp_server_name"},
}

// Specimen is one valid machine, on which any field can be set.
type Specimen struct {
	Name   string
	number int
	fleet  Tree
}

// AddSpecimen adds the machine of a number from 1 to 255 to a fleet.
func AddSpecimen(fleet Tree, number int) Specimen {
	s := Specimen{fmt.Sprint("m", number), number, fleet}
	for section, parts := range s.parse(specimen).(Tree) {
		for name, part := range parts.(Tree) {
			put(fleet, []string{section, name}, part)
		}
	}
	return s
}

func (s Specimen) parse(text string) (value any) {
	text = strings.NewReplacer("@", fmt.Sprint(s.number), "%", fmt.Sprintf("%02x", s.number)).Replace(text)
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

// Set gives a field another valid value. random decides whether the machine gets
// it itself, or from its model or pool.
func (s Specimen) Set(field Field, random *rand.Rand) {
	s.put(field.Path, s.parse(sample(field)), random)
	for key, paths := range companions {
		for _, path := range paths {
			if strings.Contains(field.Path, key) && path != field.Path {
				s.put(path, s.parse(samplesByType[map[bool]string{true: "URL", false: "Text"}[strings.HasSuffix(path, "URL")]]), random)
			}
		}
	}
}

func sample(field Field) string {
	for end, text := range samplesByEnd {
		if strings.HasSuffix("^"+field.Path, end) {
			return text
		}
	}
	text := samplesByType[field.Type.Name()]
	if field.Type.Kind() == reflect.Slice {
		text = "[" + samplesByType[field.Type.Elem().Name()] + "]"
	}
	if text == "" || text == "[]" {
		panic(fmt.Sprintf("there is no sample for %s of type %s", field.Path, field.Type))
	}
	return text
}

func (s Specimen) put(field string, value any, random *rand.Rand) {
	keys := strings.NewReplacer("addresses.*", "addresses."+s.Name, "bonds.*", "bonds.a0", "secrets.*", "secrets.sha256", "*", "a")
	path := strings.Split(keys.Replace(field), ".")
	// The machine's own value would hide one that it inherits.
	inherited := random.IntN(2) == 0 && !has(s.fleet["machines"].(Tree)[s.Name], path)
	switch {
	case path[0] == "network":
		put(s.fleet, append([]string{"networks", s.Name}, path[1:]...), value)
	case path[0] == "attributes" && inherited:
		put(s.fleet, append([]string{"models", s.Name}, path[1:]...), value)
	case slices.Contains([]string{"approve", "labels", "annotations", "instance"}, path[0]) && inherited:
		put(s.fleet, append([]string{"pools", s.Name}, path...), value)
	default:
		put(s.fleet, append([]string{"machines", s.Name}, path...), value)
	}
}

func has(value any, path []string) bool {
	for _, key := range path {
		parent, _ := value.(Tree)
		value = parent[key]
	}
	return value != nil
}

func put(tree Tree, path []string, value any) {
	for _, key := range path[:len(path)-1] {
		if tree[key] == nil {
			tree[key] = Tree{}
		}
		tree = tree[key].(Tree)
	}
	tree[path[len(path)-1]] = value
}

// Typed returns a fleet as the struct that it must fit.
func Typed(fleet Tree) (values schemas.Values) {
	text, err := yaml.Marshal(fleet)
	if err == nil {
		err = yaml.UnmarshalStrict(text, &values)
	}
	if err != nil {
		panic(err)
	}
	return values
}
