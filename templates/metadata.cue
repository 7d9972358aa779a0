package templates

import (
	"list"
	"strings"
)

// Protection is on every object. Machines are not disposable: no apply or delete
// removes one, and no apply waits for one.
Protection: {
	"action.timoni.sh/prune": "disabled"
	"action.timoni.sh/wait":  "disabled"
}

Fleet: {
	input:    _
	settings: _

	// metadata is the instance's own, in the shape of Timoni's #Metadata.
	metadata: {name: input.name, namespace: input.namespace, labels: _fleetLabels}

	_fleetLabels: {
		"app.kubernetes.io/name":       input.name
		"app.kubernetes.io/version":    strings.Replace(input.version, "+", "_", -1)
		"app.kubernetes.io/managed-by": "timoni"
		"app.kubernetes.io/part-of":    settings.partOf
		"instance.timoni.sh/name":      input.name
		"instance.timoni.sh/namespace": input.namespace
		if settings.bundle != _|_ {"wrought.dev/bundle": settings.bundle}
	}

	_machine: {
		Own=own: _
		pool:    _

		if own.labels != _|_ {faults: (_labelFaults & {labels: own.labels}).faults}

		if own.annotations == _|_ {annotations: pool.annotations}
		if own.annotations != _|_ {
			_annotations: (_merge & {base: pool.annotations, own: Own.annotations}).out
			annotations: _annotations
			faults: (_annotationFaults & {annotations: _annotations}).faults
		}
	}
}

_ownLabel: "^(app\\.kubernetes\\.io/(name|version|managed-by|part-of)$|(instance\\.timoni\\.sh|wrought\\.dev)/)"

// _state matches the labels and annotations that controllers keep state in.
_state: "^(v1alpha1\\.tinkerbell\\.org/(ownerName|ownerNamespace|provisioned)|tinkerbell\\.org/agent-attributes)$"

_labelFaults: {
	labels: _
	faults: {
		for key, _ in labels {
			if key =~ _ownLabel {"labels.\(key)": "is set by Wrought, and values cannot override it": {}}
			if key =~ _state {"labels.\(key)": "is state, which only controllers write": {}}
		}
	}
}

_annotationFaults: {
	annotations: _
	faults: {
		for key, value in annotations {
			if key =~ _state {"annotations.\(key)": "is state, which only controllers write": {}}
			if key =~ "^(action\\.timoni\\.sh|wrought\\.dev)/" {
				if Protection[key] == _|_ {"annotations.\(key)": "is reserved": {}}
				if Protection[key] != _|_ && value !~ "^(en|dis)abled$" {"annotations.\(key)": "must be enabled or disabled": {}}
			}
		}
		if list.Sum([0, for key, value in annotations {len(key) + len(value)}]) > 192Ki {
			annotations: "hold more than 192 KiB": {}
		}
	}
}
