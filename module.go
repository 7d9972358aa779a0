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

// Standalone is what Timoni, the stock cue and an editor need of a checkout.
//
//go:embed cue.mod/module.cue timoni.cue timoni.ignore values.cue LICENSE
//go:embed templates gen/crd/*.cue gen/cue gen/jsonschema
var Standalone embed.FS

// Workflow checks a fleet's pull requests in GitHub Actions.
//
//go:embed examples/vet-workflow.yaml
var Workflow []byte
