package fleet

import "wrought.dev/wrought/templates/delivery"

// _hardware renders completed machines, if that is wanted. filled has the user data
// of those with a template, by name.
_hardware: {
	machines:            _
	filled:              _
	wanted:              bool
	Namespace=namespace: string

	out: [if wanted for machine in machines {
		let own = machine.given.own
		let pool = machine.given.pool

		apiVersion: "wrought.dev/v1beta1"
		kind:       "Hardware"
		metadata: {
			name:      machine.given.name
			namespace: Namespace
			labels: {
				if own.labels == _|_ for key, value in pool.labels {(key): value}
				if own.labels != _|_ {
					own.labels
					for key, value in pool.labels if own.labels[key] == _|_ {(key): value}
				}
				if own.model != _|_ {"wrought.dev/model": own.model}
				if machine.attributes.location.site != _|_ {"wrought.dev/site": machine.attributes.location.site}
				if machine.attributes.location.rack != _|_ {"wrought.dev/rack": machine.attributes.location.rack}
			}
			annotations: machine.given.annotations
			if own.approve != _|_ {annotations: (delivery.Approval.machine): own.approve}
			if pool.approve != _|_ {annotations: (delivery.Approval.pool): pool.approve}
		}
		spec: {attributes: machine.attributes, instance: machine.instance}
		if filled[machine.given.name] != _|_ {spec: instance: userData: filled[machine.given.name].userData}
		if own.outOfService != _|_ {spec: instance: outOfService: own.outOfService}
	}]
}
