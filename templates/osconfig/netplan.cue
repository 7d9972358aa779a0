package osconfig

import (
	"list"
	"strings"
)

// NetworkConfig renders the OS's network. It keeps to what cloud-init also converts
// for systems without netplan, and quotes all text, since a MAC can read as a number.
//
// In:  input, the spec of a Hardware that has its defaults and no findings.
// Out: out, the document, or "" if the machine has no address and asks for none.
NetworkConfig: {
	input: _

	let Instance = input.instance
	_held: _links & {instance: Instance}
	_defaults: _defaultRoutes & {links: _held}
	_rendered: [
		if Instance.interfaces != _|_ for Name, Config in Instance.interfaces if _held.bondOf[Name] == _|_
		if Config.addresses != _|_ || Config.mtu != _|_ || _defaults.metrics[Name] != _|_ || Instance.bonds[Name] != _|_ {
			_link & {name: Name, config: Config, spec: input, defaults: _defaults}
		},
		if Instance.bonds != _|_ for Name, _ in Instance.bonds if Instance.interfaces[Name] == _|_ {
			_link & {name: Name, config: {}, spec: input, defaults: _defaults}
		},
	]

	_addressed: len([if Instance.interfaces != _|_ for config in Instance.interfaces if config.addresses != _|_ for _ in config.addresses {true}]) > 0

	// cloud-init reads the sections in this order. Text is copied by interpolation, here
	// and in _link, since a bare reference can render it again.
	_sections: [
		for section in ["ethernets", "bonds", "vlans"]
		let devices = strings.Join(list.SortStrings([for link in _rendered for device in link[section] {"\(device)"}]), "")
		if devices != "" {"  \(section):\n\(devices)"},
	]
	out: [if _addressed || len(_held.clients) > 0 {"network:\n  version: 2\n\(strings.Join(_sections, ""))"}, ""][0]
}
