// Package vet checks a values file with the stock cue command:
//
//	cue vet -c ./templates/vet fleet.yaml
package vet

import "wrought.dev/wrought/templates/instance"

Values=values: _

_fleet: instance.Instance & {
	input: {name: "fleet", namespace: "default", version: "0.0.0-devel", kubeVersion: "1.36.3", values: Values}
}
