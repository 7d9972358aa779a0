package templates

import (
	"encoding/json"
	"encoding/toml"
)

// _tinkerbell maps one Hardware, with its defaults filled in, to Tinkerbell's
// v1alpha1 objects. It renders no state. The files named for its parts fill
// them in.
_tinkerbell: {
	source: _
	faults: {}

	attributes: source.spec.attributes
	instance:   source.spec.instance

	entries:   _
	addresses: _
	bmcName:   _
	machines:  _

	objects: [_hardware, for machine in machines {machine}]

	_hardware: {
		apiVersion: "tinkerbell.org/v1alpha1"
		kind:       "Hardware"
		metadata: {
			source.metadata
			annotations: {
				"wrought.dev/spec": _carried
				// This tells an allowPXE that Git set from one that is state.
				if instance.netboot.policy != "onDemand" {"wrought.dev/netboot": instance.netboot.policy}
			}
		}
		if instance.tinkerbell.hardware == _|_ {spec: _spec}
		if instance.tinkerbell.hardware != _|_ {
			spec: (_merge & {base: _spec, own: instance.tinkerbell.hardware}).out
			if instance.tinkerbell.hardware.metadata.instance.ips != _|_ {
				spec: metadata: "instance": ips: [for ip in instance.tinkerbell.hardware.metadata.instance.ips {
					if ip.family == _|_ {family: [if ip.address =~ ":" {6}, 4][0]}
				}]
			}
		}
	}

	let Instance = instance
	_spec: {
		agentID: Instance.id
		if len(entries) > 0 {interfaces: entries}
		if attributes.bmc != _|_ || Instance.tinkerbell.hardware.bmcRef != _|_ {
			bmcRef: {apiGroup: "bmc.tinkerbell.org", kind: "Machine", name: bmcName}
		}

		// Cluster API's provider erases the first disk.
		if Instance.installDisk != _|_ {
			disks: [
				{device: attributes.disks[Instance.installDisk].device},
				if len(attributes.disks) > 1
				for name in (_sortedKeys & {of: attributes.disks}).out
				if name != Instance.installDisk if attributes.disks[name].device != _|_ {device: attributes.disks[name].device},
			]
		}
		if Instance.userData != _|_ {userData: Instance.userData}
		if Instance.vendorData != _|_ {vendorData: Instance.vendorData}

		metadata: {
			if attributes.vendor != _|_ {manufacturer: slug: attributes.vendor}
			if attributes.location.site != _|_ {facility: facility_code: attributes.location.site}
			instance: {
				id:       Instance.id
				hostname: Instance.hostname
				if len(addresses) > 0 {ips: addresses}
				if Instance.tags != _|_ {tags: Instance.tags}
				if Instance.os != _|_ {
					operating_system: {for key, value in Instance.os {(_osKeys[key]): value}}
				}
				if Instance.sshKeys != _|_ if Instance.tinkerbell.consoleLogins != _|_ if Instance.tinkerbell.consoleLogins {
					ssh_keys: Instance.sshKeys
				}
			}
		}
	}

	// Workflow templates read what v1alpha1 cannot hold from this JSON. Going
	// through TOML sorts its keys, so that their order in a file changes nothing.
	_carried: json.Marshal(toml.Unmarshal(toml.Marshal({
		"attributes": attributes
		"instance": {for key, value in instance if _notCarried[key] == _|_ {(key): value}}
	})))
	if _carried != _|_ if len(_carried) > 60Ki {
		faults: "instance": "is too large for the annotation that carries it to Tinkerbell; the limit is 60 KiB, less user data": {}
	}

	if len(entries) == 0 for key, _ in instance.netboot if key != "policy" {
		faults: "instance.netboot.\(key)": "cannot reach Tinkerbell, which keeps it on an interface, and the machine has none": absent: true
	}
}

_osKeys: {distro: "distro", version: "version", imageTag: "image_tag", slug: "slug"}

// Tinkerbell's own fields hold these whole, and they may be large.
_notCarried: {userData: true, vendorData: true, netboot: true, tinkerbell: true}
