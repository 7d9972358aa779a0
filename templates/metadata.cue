package templates

import (
	"list"
	"strings"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell"
)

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
			_annotations: (_protected & {base: pool.annotations, own: Own.annotations}).out
			annotations: _annotations
			faults: (_annotationFaults & {annotations: _annotations}).faults
		}
	}
}

_ownLabel: "^(app\\.kubernetes\\.io/(name|version|managed-by|part-of)$|(instance\\.timoni\\.sh|wrought\\.dev)/)"

// _state has the labels and annotations that controllers keep state in.
_state: {for key in list.Concat([tinkerbell.State.labels, tinkerbell.State.annotations]) {(key): true}}

// _protected lays own annotations over base. Argo CD keeps all its options in one
// annotation, so setting another option must not drop the protection.
_protected: {
	base: _
	own:  _

	let Options = "argocd.argoproj.io/sync-options"
	out: {
		for key, value in base if own[key] == _|_ {(key): value}
		for key, value in own if key != Options {(key): value}
		if own[Options] != _|_ {
			(Options): strings.Join([
				if own[Options] != "" {own[Options]},
				for option in strings.Split(delivery.Keep[Options], ",")
				if !strings.Contains(own[Options], strings.SplitAfter(option, "=")[0]) {option},
			], ",")
		}
	}
}

_labelFaults: {
	labels: _
	faults: {
		for key, _ in labels {
			if key =~ _ownLabel {"labels.\(key)": "is set by Wrought, and values cannot override it": {code: "reserved-key", path: ["labels", key]}}
			if _state[key] != _|_ {"labels.\(key)": "is state, which only controllers write": {code: "state-key", path: ["labels", key]}}
		}
	}
}

_annotationFaults: {
	annotations: _
	faults: {
		for key, value in annotations {
			if _state[key] != _|_ {"annotations.\(key)": "is state, which only controllers write": {code: "state-key", path: ["annotations", key]}}
			if key =~ "^(action\\.timoni\\.sh|wrought\\.dev)/" {
				if delivery.Protection[key] == _|_ {"annotations.\(key)": "is reserved": {code: "reserved-key", path: ["annotations", key]}}
				if delivery.Protection[key] != _|_ && value !~ "^(en|dis)abled$" {"annotations.\(key)": "must be enabled or disabled": {code: "invalid-annotation", path: ["annotations", key]}}
			}
		}
		if list.Sum([0, for key, value in annotations {len(key) + len(value)}]) > 192Ki {
			annotations: "hold more than 192 KiB": {code: "too-large", path: ["annotations"]}
		}
	}
}
