package tinkerbell

import (
	"list"

	"wrought.dev/wrought/templates/tinkerbell/rules"
)

// _hardware renders Tinkerbell's Hardware, less the pass-through, from what _wiring
// worked out.
_hardware: {
	Wiring=wiring: _

	let source = wiring.source
	let attributes = wiring.attributes
	let Instance = wiring.instance
	_carried: _carry & {spec: source.spec}
	_ports: _interfaces & {wiring: Wiring}
	_network: [if Instance.interfaces != _|_ {_networkConfig & {hardware: source, carried: _carried.carried, mapped: out.spec}}]

	out: {
		apiVersion: "tinkerbell.org/v1alpha1"
		kind:       "Hardware"
		metadata: {
			name:      source.metadata.name
			namespace: source.metadata.namespace
			labels:    source.metadata.labels
			if Instance.outOfService != _|_ {labels: (rules.Keys.claimant): rules.NoClaimant}
			annotations: {
				for key, value in source.metadata.annotations {(key): value}
				if Instance.outOfService != _|_ {(rules.Keys.outOfService): Instance.outOfService}
				(rules.Keys.carried): _carried.carried
				(rules.Keys.digest):  _carried.digest
				for config in _network if config.out != "" {(rules.Keys.networkConfig): config.out}
				if Instance.netboot.policy != "onDemand" {(rules.Keys.netboot): Instance.netboot.policy}
			}
		}
		spec: {
			if [if wiring.passes if Instance.tinkerbell.askByMAC != _|_ {!Instance.tinkerbell.askByMAC}, true][0] {agentID: Instance.id}
			if Instance.bootInterface != _|_ {interfaces: _ports.out}
			if wiring.bmcName != "" {bmcRef: {apiGroup: "bmc.tinkerbell.org", kind: "Machine", name: wiring.bmcName}}

			// Cluster API's provider erases the first disk.
			if Instance.installDisk != _|_ {
				disks: [
					{device: attributes.disks[Instance.installDisk].device},
					if len(attributes.disks) > 1
					for name in list.SortStrings([for name, disk in attributes.disks if name != Instance.installDisk if disk.device != _|_ {name}]) {
						device: attributes.disks[name].device
					},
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
					if len(wiring.held) > 0 {
						ips: [for port in wiring.ports if wiring.held[port] != _|_ for held in wiring.held[port] {
							for key, value in held.ip {(key): value}
							if wiring.passes if Instance.tinkerbell.interfaces[port].ips != _|_ {Instance.tinkerbell.interfaces[port].ips}
						}]
					}
					if Instance.tags != _|_ {tags: Instance.tags}
					if Instance.os != _|_ {operating_system: {for key, value in Instance.os if _osKeys[key] != _|_ {(_osKeys[key]): value}}}
					if wiring.passes if Instance.tinkerbell.consoleLogins != _|_ if Instance.tinkerbell.consoleLogins if Instance.sshKeys != _|_ {
						ssh_keys: Instance.sshKeys
					}
				}
			}
		}
	}
}

// _osKeys are the fields of the OS that Tinkerbell has. The carried spec holds all.
_osKeys: {distro: "distro", version: "version", imageTag: "image_tag", slug: "slug"}
