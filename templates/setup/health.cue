package setup

// _synced is a health check for Timoni. Left to itself, it takes a machine without
// a status as ready at once.
_synced: {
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
