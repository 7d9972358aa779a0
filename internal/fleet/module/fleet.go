package module

import (
	"strings"

	"cuelang.org/go/cue"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/values"
)

// Input is what Timoni gives the module.
type Input struct {
	Name        string      `json:"name"`
	Namespace   string      `json:"namespace"`
	Version     string      `json:"version"`
	KubeVersion string      `json:"kubeVersion"`
	Values      values.Tree `json:"values"`
	// Render is false where only the findings and the claims are wanted.
	Render bool `json:"render"`
}

// Finding is a mistake as the module reports it; see templates/fleet.cue.
type Finding struct {
	// Code names the kind of mistake, such as missing or duplicate.
	Code string `json:"code"`
	// Path leads to the field from the root of the values. List indexes are decimal.
	Path    []string `json:"path"`
	Message string   `json:"message"`
	// Other is the path of the other party of a clash.
	Other []string `json:"other"`
	// Absent marks something missing, which may only follow from another mistake.
	Absent bool `json:"absent"`
	// Wanted is a name that is not Among those given, or not in the values' section LookIn.
	Wanted string   `json:"wanted"`
	Among  []string `json:"among"`
	LookIn string   `json:"lookIn"`
}

// UniqueKey is a value that no two machines may share.
type UniqueKey = string

// Result is the module evaluated on values that have the right shape.
type Result struct {
	Findings []Finding
	// UniqueKeys are to be compared across the whole fleet, with Clashes.
	UniqueKeys []UniqueKey
	// Rendered is the JSON of the objects, if they were wanted and there are no findings.
	Rendered []byte
}

// Fleet evaluates the machines of a fleet or of a slice of one. The cache may be nil.
func Fleet(store *cache.Cache, input Input) (Result, error) {
	return evaluate(store, templates, "Fleet", input)
}

// Setup evaluates the objects that belong to no machine, such as the CRD.
func Setup(store *cache.Cache, input Input) (Result, error) {
	return evaluate(store, setup, "Setup", input)
}

func evaluate(store *cache.Cache, pkg lazyPackage, name string, input Input) (Result, error) {
	type question struct {
		Edition  edition
		Function string
		Input    Input
	}
	return cache.Do(store, question{Function: name, Input: input}, func() (result Result, err error) {
		value, err := call(pkg, name, input)
		if err != nil {
			return result, err
		}
		if err := field(value, "findings", &result.Findings); err != nil {
			return result, err
		}
		if result.UniqueKeys, err = claimsOf(value); err != nil || !input.Render || len(result.Findings) > 0 {
			return result, err
		}
		result.Rendered, err = encoded(value, "objects")
		return result, err
	})
}

func claimsOf(result cue.Value) ([]string, error) {
	var lines string
	if err := field(result, "claims", &lines); err != nil || lines == "" {
		return nil, err
	}
	return strings.Split(lines, "\n"), nil
}

// Objects decodes what was rendered.
func (r Result) Objects() (objects []Object, err error) {
	if r.Rendered != nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(r.Rendered, &objects)
	}
	return objects, err
}

// Claimed returns what a claim is on. Only claims on one thing can clash.
func Claimed(claim string) string {
	thing, _, _ := strings.Cut(claim, "\t")
	return thing
}

// Clashes compares each of the sorted claims with the one before it.
func Clashes(sorted []string) (findings []Finding, err error) {
	result, err := call(templates, "Clashes", sorted)
	if err == nil {
		err = field(result, "findings", &findings)
	}
	return findings, err
}
