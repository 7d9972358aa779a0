package main

import (
	"wrought.dev/wrought/gen/cue/wrought.dev/v1beta1"
	wrought "wrought.dev/wrought/templates/instance"
)

Values=values: v1beta1.#Values

_wrought: wrought.Instance & {
	input: {
		name:        string @tag(name)
		namespace:   string @tag(namespace)
		version:     string @tag(mv, var=moduleVersion)
		kubeVersion: string @tag(kv, var=kubeVersion)
		values:      Values
	}
}

timoni: {
	apiVersion: "v1alpha1"
	// Timoni reports a missing value only if it is in here.
	instance: {given: values, config: _wrought.config}
	apply:        _wrought.steps
	healthChecks: _wrought.healthChecks
}
