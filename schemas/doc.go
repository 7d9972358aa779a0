// Package schemas is the one source of every field rule, for the Hardware
// resource and for fleet values. `go generate ./...` turns it into gen/.
//
// Hardware is whole and canonical. Values are partial, since a machine, its
// model and its pool each hold a part, and take the spellings that people
// type. What the two have in common is a struct that both inline.
//
// Values carry no CEL, so that their JSON Schema says all there is to say.
// Each map in Hardware holds twice as many entries as its twin in the values,
// so that a merge always fits.
//
// +groupName=wrought.dev
// +versionName=v1beta1
package schemas

//go:generate go run ../cmd/cuegen -o ../gen .

import "k8s.io/apimachinery/pkg/runtime/schema"

// GroupVersion is the API group and version of Hardware.
var GroupVersion = schema.GroupVersion{Group: "wrought.dev", Version: "v1beta1"}
