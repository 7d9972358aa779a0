package templates

import (
	"encoding/json"

	"wrought.dev/wrought/templates/delivery"
)

Fleet: {
	settings:     _
	_fleetLabels: _

	_pools: {
		"": {faults: {}}
		for name, pool in settings.pools {
			(name): faults: {
				(_labelFaults & {labels: *pool.labels | {}}).faults
				(_annotationFaults & {annotations: *pool.annotations | {}}).faults
				(_userDataFaults & {instance: *pool.instance | {}}).faults
				(_ipxeFaults & {ipxe: *pool.instance.netboot.ipxe | {}}).faults
			}
		}
	}

	_annotations: {
		for key, value in delivery.Protection if !(settings.waitForSync && key == "action.timoni.sh/wait") {(key): value}
	}

	// _poolData is what each pool's machines start from.
	_poolData: json.Unmarshal(json.Marshal({
		for Name, pool in {"": {}, settings.pools} {
			(Name): {
				name: Name
				instance: (_merge & {base: {netboot: policy: "onDemand"}, own: *pool.instance | {}}).out
				annotations: (_protected & {base: _annotations, own: *pool.annotations | {}}).out
				if pool.approve != _|_ {approve: pool.approve}
				labels: {
					if pool.labels != _|_ for key, value in pool.labels if key !~ _ownLabel {(key): value}
					_fleetLabels
					if Name != "" {"wrought.dev/pool": Name}
				}
			}
		}
	}))
}
