package templates

import "strings"

// A claim is one line with four columns, split by tabs: what is claimed, the
// part of it, the machine and the field. Two claims on one thing clash, unless
// they name different parts. As lines, claims sort next to their rivals.
Fleet: _machine: {
	name:       _
	attributes: _
	instance:   _
	declared:   _
	ports:      _

	passedClaims: _

	// A BMC without a port listens on Redfish's and IPMI's usual ones.
	_bmcPort: strings.Join([if attributes.bmc.port != _|_ if attributes.bmc.port != 443 && attributes.bmc.port != 623 {"\(attributes.bmc.port)"}], "")
	_bmcSystem: *attributes.bmc.systemName | ""

	claims: strings.Join(_claims, "\n")
	_claims: [
		"hostname \(strings.ToLower(instance.hostname))\t\t\(name)\tinstance.hostname",

		for port, facts in ports if facts.mac != _|_ {
			"MAC \(facts.mac)\t\t\(name)\tattributes.interfaces.\(port).mac"
		},
		if instance.interfaces != _|_ for link, config in instance.interfaces if config.addresses != _|_ for network, entry in config.addresses {
			"address \(entry.address)\t\t\(name)\tinstance.interfaces.\(link).addresses.\(network)"
		},
		if attributes.bmc.address != _|_ {
			"address \(attributes.bmc.address)\tport \(_bmcPort) \(_bmcSystem)\t\(name)\tattributes.bmc.address"
		},

		// Two default ids clash only when their MACs do, which is said once.
		if declared.id != _|_ {"instance id \(instance.id)\t\t\(name)\tinstance.id"},
		if declared.id == _|_ if instance.id != _|_ {"instance id \(instance.id)\t\(name)\t\(name)\tinstance.id"},
		if attributes.serial != _|_ {
			"serial \(strings.ToUpper(attributes.serial))\t\t\(name)\tattributes.serial"
		},
		if attributes.location.unit != _|_ if attributes.location.rack != _|_ {
			let at = attributes.location
			"rack position \(*"\(at.site)/" | "")\(at.rack)/U\(at.unit)\t\(*at.slot | "")\t\(name)\tattributes.location.unit"
		},
		if attributes.bmc != _|_ if declared.tinkerbell.hardware.bmcRef.name == _|_ {
			"BMC object bmc-\(name)\t\t\(name)\tattributes.bmc"
		},
		for claim in passedClaims {claim},
	]
}
