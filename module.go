// Package wrought embeds the Timoni module, so that the wrought command
// evaluates the same CUE as Timoni does.
package wrought

import "embed"

// Module is the CUE that renders a fleet.
//
//go:embed cue.mod/module.cue templates gen/crd/*.cue
var Module embed.FS

// ValuesSchema is the JSON Schema of a values file.
//
//go:embed gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
var ValuesSchema []byte
