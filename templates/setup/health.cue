package setup

Setup: {
	_fleet: _

	// healthChecks tell Timoni what to wait for. Left to itself, it takes a
	// machine without a status as ready at once.
	healthChecks: {
		if _fleet.settings.waitForSync {
			"wrought.dev/Hardware": {
				group: "wrought.dev"
				kind:  "Hardware"
				#object: {...}

				// Synced, not Ready: a dead BMC must not hold up an apply.
				current: len([
					for condition in #object.status.conditions
					if condition.type == "Synced" && condition.status == "True"
					if condition.observedGeneration == #object.metadata.generation {condition},
				]) > 0
			}
		}
	}
}
