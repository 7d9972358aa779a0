package templates

import (
	"list"
	"strings"
)

// A claim is one line with columns split by tabs: what is claimed, a BMC's
// port and system there, the machine and each step of its path. As lines, claims sort next to
// their rivals. See clashes.cue.
Fleet: _machine: {
	name:       _
	attributes: _
	instance:   _
	declared:   _
	ports:      _

	bmcClaims:    _
	passedClaims: _

	claims: strings.Join(_claims, "\n")
	_claims: [
		"hostname \(strings.ToLower(instance.hostname))\t\t\t\(name)\tinstance\thostname",

		for port, facts in ports if facts.mac != _|_ {
			"MAC \(facts.mac)\t\t\t\(name)\tattributes\tinterfaces\t\(port)\tmac"
		},
		if instance.interfaces != _|_ for link, config in instance.interfaces if config.addresses != _|_ for network, entry in config.addresses {
			"address \(strings.TrimPrefix(entry.address, _ipv4Mapped))\t\t\t\(name)\tinstance\tinterfaces\t\(link)\taddresses\t\(network)"
		},

		// An installer without an id asks by its MAC, so an id that is one claims that MAC.
		if declared.id != _|_ if instance.id !~ _canonicalMAC {"instance id \(instance.id)\t\t\t\(name)\tinstance\tid"},
		if declared.id != _|_ if instance.id =~ _canonicalMAC if !list.Contains([for facts in ports if facts.mac != _|_ {facts.mac}], instance.id) {
			"MAC \(instance.id)\t\t\t\(name)\tinstance\tid"
		},
		if attributes.serial != _|_ {
			"serial \(strings.ToUpper(attributes.serial))\t\t\t\(name)\tattributes\tserial"
		},
		if attributes.location.unit != _|_ if attributes.location.rack != _|_ {
			let at = attributes.location
			"rack position \(*"\(at.site)/" | "")\(at.rack)/U\(at.unit)\t\t\(*at.slot | "")\t\(name)\tattributes\tlocation\tunit"
		},
		for claim in bmcClaims {claim},
		for claim in passedClaims {claim},
	]
}
