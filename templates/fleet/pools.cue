package fleet

import (
	"strings"

	"wrought.dev/wrought/templates/delivery"
)

// _pool works out once what a pool's machines start from. The pool named "" is that
// of the machines without one.
//
// In:  name; own, its values; settings and fleetLabels, from Settings.
// Out: out, with instance, labels, annotations, approve and template.
_pool: {
	Name=name:   string
	Own=own:     _
	settings:    _
	fleetLabels: _

	let protection = {for key, value in delivery.Protection if !(settings.waitForSync && key == "action.timoni.sh/wait") {(key): value}}
	out: {
		instance: (Merge & {base: DefaultInstance, own: *Own.instance | {}}).out
		annotations: (_annotate & {base: protection, own: *Own.annotations | {}}).out
		if own.instance.userDataTemplate != _|_ {template: _readTemplate & {instance: Own.instance}}
		if own.approve != _|_ {approve: own.approve}
		labels: {
			if own.labels != _|_ for key, value in own.labels if key !~ _ownLabel {(key): value}
			fleetLabels
			if Name != "" {"wrought.dev/pool": Name}
		}
	}
}

// DefaultInstance lies under every machine's instance data.
DefaultInstance: netboot: policy: "onDemand"

// _annotate lays own annotations over base. Argo CD keeps all its options in one
// annotation, so setting another option must not drop the protection.
_annotate: {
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
