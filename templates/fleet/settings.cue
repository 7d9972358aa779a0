package fleet

import "strings"

// Settings reads what holds for a whole instance.
//
// In:  input, as for Fleet.
// Out: settings, the values with their defaults and without the machines; metadata,
// the instance's own, in the shape of Timoni's #Metadata.
Settings: {
	input: _

	settings: {
		for key, value in input.values if key != "machines" {(key): value}
		partOf:          *input.name | string
		output:          *"wrought" | string
		installCRD:      *true | bool
		admissionPolicy: *true | bool
		waitForSync:     *false | bool
		models: {}
		pools: {}
		networks: {}
	}

	metadata: {
		name:      input.name
		namespace: input.namespace
		labels: {
			"app.kubernetes.io/name":       input.name
			"app.kubernetes.io/version":    strings.Replace(input.version, "+", "_", -1)
			"app.kubernetes.io/managed-by": "timoni"
			"app.kubernetes.io/part-of":    settings.partOf
			"instance.timoni.sh/name":      input.name
			"instance.timoni.sh/namespace": input.namespace
			if settings.bundle != _|_ {"wrought.dev/bundle": settings.bundle}
		}
	}
}
