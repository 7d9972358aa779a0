// The peer of the Timoni benchmarks. It renders the module's objects for the
// benchmarks' fleets, with no checks and no overrides.
package main

import "net"

values: _

_name:      string @tag(name)
_namespace: string @tag(namespace)
_version:   string @tag(mv, var=moduleVersion)

_networks: {
	for name, network in values.networks {
		(name): {
			prefix: net.ParseCIDR(network.cidr).prefix_len
			for key, value in network if key != "cidr" {(key): value}
		}
	}
}

timoni: {
	apiVersion: "v1alpha1"
	instance: config: {}
	apply: machines: [for Name, machine in values.machines {
		apiVersion: "wrought.dev/v1beta1"
		kind:       "Hardware"
		metadata: {
			name:      Name
			namespace: _namespace
			annotations: {
				"action.timoni.sh/prune":            "disabled"
				"action.timoni.sh/wait":             "disabled"
				"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false"
				"kustomize.toolkit.fluxcd.io/prune": "disabled"
			}
			labels: {
				"app.kubernetes.io/managed-by": "timoni"
				"app.kubernetes.io/name":       _name
				"app.kubernetes.io/part-of":    _name
				"app.kubernetes.io/version":    _version
				"instance.timoni.sh/name":      _name
				"instance.timoni.sh/namespace": _namespace
				"wrought.dev/model":            machine.model
				"wrought.dev/pool":             machine.pool
				"wrought.dev/rack":             machine.attributes.location.rack
				"wrought.dev/site":             machine.attributes.location.site
				values.pools[machine.pool].labels
				if machine.labels != _|_ {machine.labels}
			}
		}
		spec: {
			attributes: values.models[machine.model] & machine.attributes
			instance: {
				values.pools[machine.pool].instance
				hostname:      Name
				bootInterface: "eth0"
				id:            machine.attributes.interfaces.eth0.mac
				netboot: policy: "onDemand"
				for name, link in machine.instance.interfaces for network, ip in link.addresses {
					interfaces: (name): addresses: (network): {address: ip, _networks[network]}
				}
			}
		}
	}]
}
