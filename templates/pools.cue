package templates

Fleet: {
	settings:     _
	_fleetLabels: _

	_annotations: {
		for key, value in Protection if !(settings.waitForSync && key == "action.timoni.sh/wait") {(key): value}
	}

	_noPool: {
		instance: netboot: policy: "onDemand"
		labels:      _fleetLabels
		annotations: _annotations
	}

	_pools: {
		for name, pool in settings.pools {
			(name): {
				instance: (_merge & {base: _noPool.instance, own: *pool.instance | {}}).out
				labels: {(_userLabels & {labels: *pool.labels | {}}).out, _fleetLabels, "wrought.dev/pool": name}
				annotations: (_merge & {base: _annotations, own: *pool.annotations | {}}).out

				faults: {
					(_labelFaults & {labels: *pool.labels | {}}).faults
					(_annotationFaults & {annotations: *pool.annotations | {}}).faults
					(_secretFaults & {instance: *pool.instance | {}}).faults
					(_ipxeFaults & {ipxe: *pool.instance.netboot.ipxe | {}}).faults
				}
			}
		}
	}
}
