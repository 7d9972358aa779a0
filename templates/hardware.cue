package templates

import "wrought.dev/wrought/templates/delivery"

Fleet: {
	input:     _
	_machines: _
	findings:  _

	// _hardware is the last stage, which a fleet with findings does not reach.
	_hardware: [if input.render if len(findings) == 0 for machine in _machines {
		apiVersion: "wrought.dev/v1beta1"
		kind:       "Hardware"
		metadata: {
			name:      machine.name
			namespace: input.namespace
			labels: {
				if machine.own.labels == _|_ {machine.pool.labels}
				if machine.own.labels != _|_ {
					machine.own.labels
					for key, value in machine.pool.labels if machine.own.labels[key] == _|_ {(key): value}
				}
				if machine.own.model != _|_ {"wrought.dev/model": machine.own.model}
				if machine.attributes.location.site != _|_ {"wrought.dev/site": machine.attributes.location.site}
				if machine.attributes.location.rack != _|_ {"wrought.dev/rack": machine.attributes.location.rack}
			}
			annotations: machine.annotations
			if machine.own.approve != _|_ {annotations: (delivery.Approval.machine): machine.own.approve}
			if machine.pool.approve != _|_ {annotations: (delivery.Approval.pool): machine.pool.approve}
		}
		spec: {attributes: machine.attributes, instance: machine.instance}
	}]
}
