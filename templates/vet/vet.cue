// Package vet checks values with the stock cue command, which must join them
// first, since it vets each file and document on its own:
//
//	cue export fleet.yaml --out yaml | cue vet -c ./templates/vet yaml: -
package vet

import (
	"wrought.dev/wrought/gen/cue/wrought.dev/v1beta1"
	"wrought.dev/wrought/templates/instance"
)

Values=values!: v1beta1.#Values

// A section that has slipped out from under values would go unread.
[=~"^(machines|models|pools|networks)$"]: error("belongs under values")

_fleet: instance.Instance & {
	input: {name: "fleet", namespace: "default", version: "0.0.0-devel", kubeVersion: "1.36.3", values: Values}
}

// This is not hidden, so that a check which could not finish is no pass.
"x-checked": len(_fleet.steps.machines)
