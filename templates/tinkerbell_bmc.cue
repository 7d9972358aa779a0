package templates

import "list"

_tinkerbell: {
	source:     _
	attributes: _
	instance:   _

	bmcName: [if instance.tinkerbell.hardware.bmcRef.name != _|_ {instance.tinkerbell.hardware.bmcRef.name}, "bmc-\(source.metadata.name)"][0]

	// machines hold the Rufio Machine, if there is a BMC.
	machines: [if attributes.bmc != _|_ {
		let bmc = attributes.bmc
		let passed = instance.tinkerbell.machine

		let Connection = {
			host: bmc.address
			insecureTLS: [if bmc.insecureTLS != _|_ {bmc.insecureTLS}, false][0]
			port: [if bmc.port != _|_ {bmc.port}, 623][0]
			authSecretRef: {
				name: [if bmc.secretName != _|_ {bmc.secretName}, "bmc-\(source.metadata.name)-auth"][0]
				namespace: source.metadata.namespace
			}
			if bmc.providers != _|_ {providerOptions: preferredOrder: bmc.providers}
			if bmc.systemName != _|_ {providerOptions: redfish: systemName: bmc.systemName}
			if bmc.cipherSuite != _|_ {providerOptions: ipmitool: cipherSuite: "\(bmc.cipherSuite)"}

			// Rufio falls back from one driver to the next. On its usual port, the
			// next could reach another machine's virtual BMC.
			if bmc.port != _|_ {
				providerOptions: {redfish: port: bmc.port, ipmitool: port: bmc.port}
				if bmc.providers != _|_ if list.Contains(bmc.providers, "intelamt") {providerOptions: intelAMT: port: bmc.port}
			}
		}
		let shared = {
			name:        bmcName
			namespace:   source.metadata.namespace
			labels:      source.metadata.labels
			annotations: source.metadata.annotations
		}

		apiVersion: "bmc.tinkerbell.org/v1alpha1"
		kind:       "Machine"
		spec: connection: [
			if passed.connection != _|_ {(_merge & {base: Connection, own: passed.connection}).out},
			Connection,
		][0]
		metadata: [
			if passed.labels != _|_ || passed.annotations != _|_ {
				(_merge & {base: shared, own: {for key, value in passed if key != "connection" {(key): value}}}).out
			},
			shared,
		][0]
	}]
}
