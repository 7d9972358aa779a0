package rules

import "strings"

// Harmless is all that may change on a machine in use, besides labels and the
// users' own annotations. Every other change is guarded. A path covers all below it.
//
// The paths are those of the objects that get written, so they hold for the
// pass-through too.
Harmless: {
	// facts are the fields of Wrought's spec that only templates read, by way of
	// the annotation that carries it. A change to this list changes the digest of each
	// machine that has the field.
	facts: {
		attributes: {assetTag: true, cpu: true, gpus: true, height: true, location: true, memory: true, model: true, serial: true, vendor: true}
		// bootNetwork counts where it changes the lease.
		instance: {bootNetwork: true, os: true, sshKeys: true}
	}

	// allowPXE is state, or else follows the netboot policy, which is guarded.
	_always: ["spec.interfaces[*].netboot.allowPXE"]

	// Only the next install, or a look at the metadata service, would notice these.
	_betweenInstalls: [
		"spec.metadata.custom",
		"spec.metadata.facility",
		"spec.metadata.instance.operating_system",
		"spec.metadata.instance.ssh_keys",
		"spec.metadata.instance.tags",
		"spec.metadata.manufacturer",
		"spec.resources",
	]

	// The mapping always renders these. An object that has no digest yet may gain them.
	_filledIn: [
		"spec.agentID",
		"spec.bmcRef.apiGroup",
		"spec.bmcRef.kind",
		"spec.interfaces[*].dhcp.hostname",
		"spec.interfaces[*].dhcp.ip.family",
		"spec.interfaces[*].dhcp.lease_time",
		"spec.metadata.instance.hostname",
		"spec.metadata.instance.id",
		"spec.metadata.instance.ips",
		"spec.connection.authSecretRef",
		"spec.connection.port",
		"spec.connection.providerOptions.preferredOrder",
	]

	// Each list as a regular expression, which Go and CEL read alike.
	for name, paths in {always: _always, betweenInstalls: _betweenInstalls, filledIn: _filledIn} {
		let choices = strings.Replace(strings.Join(paths, "|"), ".", "[.]", -1)
		(name): "^(\(strings.Replace(choices, "[*]", "[[][0-9]+]", -1)))($|[.[])"
	}
}
