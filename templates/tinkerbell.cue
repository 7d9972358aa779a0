package templates

import (
	"list"

	"wrought.dev/wrought/templates/tinkerbell"
)

// _tinkerbell maps each Hardware, with its defaults filled in, to Tinkerbell's
// v1alpha1 objects. It renders no state, and no machine's objects depend on
// another's; it takes a list only to run in stages, as Fleet does.
_tinkerbell: {
	sources: _

	_wired: [if sources != _|_ for Source in sources {
		_wiring & {source: Source, attributes: Source.spec.attributes, instance: Source.spec.instance}
	}]
	_rendered: [if _wired != _|_ for Wired in _wired {
		_rendering & {wired: Wired, source: Wired.source, attributes: Wired.attributes, instance: Wired.instance}
	}]

	results: [if _rendered != _|_ for Rendered in _rendered {
		if Rendered.instance.tinkerbell == _|_ {objects: Rendered.objects}
		if Rendered.instance.tinkerbell != _|_ {
			_passed: _passing & {rendered: Rendered, passed: Rendered.instance.tinkerbell}
			objects: _passed.objects
		}
	}]
}

// _rendering makes the objects, less the pass-through. The files named for its
// parts fill them in.
_rendering: {
	source:            _
	attributes:        _
	Instance=instance: _

	entries:   _
	addresses: _
	carried:   _
	digest:    _
	bmcName:   _
	machines:  _

	objects: [hardware, for machine in machines {machine}]

	hardware: {
		apiVersion: "tinkerbell.org/v1alpha1"
		kind:       "Hardware"
		metadata: {
			name:      source.metadata.name
			namespace: source.metadata.namespace
			labels:    source.metadata.labels
			annotations: {
				for key, value in source.metadata.annotations {(key): value}
				(tinkerbell.Keys.carried): carried
				(tinkerbell.Keys.digest):  digest
				if instance.netboot.policy != "onDemand" {(tinkerbell.Keys.netboot): instance.netboot.policy}
			}
		}
		spec: {
			if instance.tinkerbell.askByMAC == _|_ {agentID: instance.id}
			if instance.tinkerbell.askByMAC != _|_ if !instance.tinkerbell.askByMAC {agentID: instance.id}
			if instance.bootInterface != _|_ {interfaces: entries}
			if attributes.bmc != _|_ || instance.tinkerbell.hardware.bmcRef != _|_ {
				bmcRef: {apiGroup: "bmc.tinkerbell.org", kind: "Machine", name: bmcName}
			}

			// Cluster API's provider erases the first disk.
			if instance.installDisk != _|_ {
				disks: [
					{device: attributes.disks[instance.installDisk].device},
					if len(attributes.disks) > 1
					for name in list.SortStrings([for name, disk in attributes.disks if name != instance.installDisk if disk.device != _|_ {name}]) {
						device: attributes.disks[name].device
					},
				]
			}
			if instance.userData != _|_ {userData: instance.userData}
			if instance.vendorData != _|_ {vendorData: instance.vendorData}

			metadata: {
				if attributes.vendor != _|_ {manufacturer: slug: attributes.vendor}
				if attributes.location.site != _|_ {facility: facility_code: attributes.location.site}
				instance: {
					id:       Instance.id
					hostname: Instance.hostname
					if len(addresses) > 0 {ips: addresses}
					if Instance.tags != _|_ {tags: Instance.tags}
					if Instance.os != _|_ {operating_system: {for key, value in Instance.os {(_osKeys[key]): value}}}
					if Instance.tinkerbell.consoleLogins != _|_ if Instance.tinkerbell.consoleLogins if Instance.sshKeys != _|_ {
						ssh_keys: Instance.sshKeys
					}
				}
			}
		}
	}
}

_osKeys: {distro: "distro", version: "version", imageTag: "image_tag", slug: "slug"}
