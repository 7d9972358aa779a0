package tinkerbell

import "list"

// _rufioMachine renders the BMC of source, a Hardware that has one, under this name.
_rufioMachine: {
	source:    _
	Name=name: string

	let bmc = source.spec.attributes.bmc
	out: {
		apiVersion: "bmc.tinkerbell.org/v1alpha1"
		kind:       "Machine"
		metadata: {
			name:        Name
			namespace:   source.metadata.namespace
			labels:      source.metadata.labels
			annotations: source.metadata.annotations
		}
		spec: connection: {
			// Rufio's drivers append a port to the host, so IPv6 needs brackets. A scheme
			// turns off those that know no systemName and would reach another system.
			_host: [if bmc.address =~ "^[0-9a-f]*:" {"[\(bmc.address)]"}, bmc.address][0]
			if bmc.systemName == _|_ {host: _host}
			if bmc.systemName != _|_ {
				let options = source.spec.instance.tinkerbell.machine.connection.providerOptions
				host: [if _host =~ "://" || options.rpc != _|_ || options.homeassistant != _|_ {_host}, "https://\(_host)"][0]
				providerOptions: redfish: systemName: bmc.systemName
				if bmc.providers == _|_ {providerOptions: preferredOrder: ["gofish"]}
			}
			insecureTLS: [if bmc.insecureTLS != _|_ {bmc.insecureTLS}, false][0]
			authSecretRef: {
				namespace: source.metadata.namespace
				name: [if bmc.secretName != _|_ {bmc.secretName}, "bmc-\(source.metadata.name)-auth"][0]
			}
			if bmc.providers != _|_ {providerOptions: preferredOrder: bmc.providers}
			if bmc.cipherSuite != _|_ {providerOptions: ipmitool: cipherSuite: "\(bmc.cipherSuite)"}

			// Rufio falls back from one driver to the next. On its usual port, the
			// next could reach another machine's virtual BMC.
			if bmc.port == _|_ {
				port: 623
				// Rufio would speak plain HTTP to 443.
				if bmc.address =~ "^http://" {providerOptions: redfish: port: 80}
			}
			if bmc.port != _|_ {
				port: bmc.port
				providerOptions: {redfish: port: bmc.port, ipmitool: port: bmc.port}
				if bmc.providers != _|_ if list.Contains(bmc.providers, "intelamt") {providerOptions: intelAMT: port: bmc.port}
			}
		}
	}
}
