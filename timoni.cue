package main

import wrought "wrought.dev/wrought/templates/instance"

Values=values: _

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
	instance: config: {_wrought.config, metadata: _wrought.metadata}
	apply: _wrought.steps
	healthChecks: _wrought.healthChecks
}
