// These definitions are closed, which the module's own structs cannot afford to be.
package contracts

import (
	"strings"

	"wrought.dev/wrought/gen/cue/wrought.dev/v1beta1"
	"wrought.dev/wrought/templates"
	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/setup"
	"wrought.dev/wrought/templates/tinkerbell"
)

Machines:  templates.Machines
Clashes:   fleet.Clashes
Setup:     setup.Setup
MapStored: tinkerbell.MapStored

outputs: {
	Machines: ["findings", "uniqueKeys", "objects"]
	Clashes: ["findings"]
	Setup: ["findings", "objects"]
	MapStored: ["results"]
}

#Machines: {findings!: [...#Finding], uniqueKeys!: [...#UniqueKey], objects!: [...v1beta1.#Hardware]}
#Clashes: findings!: [...#Finding]
#Setup: {findings!: [...#Finding], objects!: [...#Object]}
#MapStored: results!: [...{findings!: [...#Finding], objects?: [...#Object]}]

codes: [
	"conflict", "duplicate", "invalid-address", "invalid-annotation", "invalid-cloud-config", "invalid-id", "invalid-mac",
	"invalid-network", "invalid-template", "missing", "octal-name", "old-kubernetes", "outside-network", "private-key", "reserved-address",
	"reserved-key", "secret", "state-key", "too-large", "unknown-name", "unmappable", "unsupported-by-driver", "wrong-family",
]

#Text: strings.MinRunes(1)
#Path: [#Text, ...#Text]

#Finding: {
	code!:    or(codes)
	path!:    #Path
	field?:   #Path
	message!: #Text
	other?:   #Path
	absent?:  true
	line?:    int & >0
	wanted?:  #Text
	among?: [...#Text]
	lookIn?: "models" | "pools" | "networks"
}

#UniqueKey: {key!: #Text, machine: #Text, field: #Path, bmc?: true, port?: string, part?: string} |
	{key!: #Text, reserved: #Text, machine?: _|_, bmc?: true}

#Object: {
	apiVersion!: #Text
	kind!:       #Text
	metadata!: {name!: #Text, namespace?: #Text, labels!: [string]: string, annotations!: [string]: string}
	spec?: {...}
	data?: {...}
}
