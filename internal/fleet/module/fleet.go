package module

import (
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
	// Render is false where only the findings and the unique keys are wanted.
	Render bool `json:"render"`
}

// Finding is a mistake as the module reports it; see templates/fleet/check.cue.
type Finding struct {
	// Code names the kind of mistake, such as missing or duplicate.
	Code string `json:"code"`
	// Path leads to the field from the root of the values. List indexes are decimal.
	Path    []string `json:"path"`
	Message string   `json:"message"`
	// Line is the line of the field's text that the mistake is in, or 0.
	Line int `json:"line"`
	// Other is the path of the other party of a clash.
	Other []string `json:"other"`
	// Absent marks something missing, which may only follow from another mistake.
	Absent bool `json:"absent"`
	// Wanted is a name that is not Among those given, or not in the values' section LookIn.
	Wanted string   `json:"wanted"`
	Among  []string `json:"among"`
	LookIn string   `json:"lookIn"`
}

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
	return evaluate(store, templates, "Machines", input)
}

// Setup evaluates the objects that belong to no machine, such as the CRD.
func Setup(store *cache.Cache, input Input) (Result, error) {
	return evaluate(store, setup, "Setup", input)
}

func evaluate(store *cache.Cache, pkg lazyPackage, name string, input Input) (Result, error) {
	type cacheKey struct {
		Function string
		Input    Input
	}
	return cache.Do(store, cacheKey{Function: name, Input: input}, func() (result Result, err error) {
		value, err := call(pkg, name, input)
		if err != nil {
			return result, err
		}
		if err := field(value, "findings", &result.Findings); err != nil {
			return result, err
		}
		if err := field(value, "uniqueKeys", &result.UniqueKeys); err != nil {
			return result, err
		}
		if !input.Render || len(result.Findings) > 0 {
			return result, nil
		}
		result.Rendered, err = encoded(value, "objects")
		return result, err
	})
}

// Objects decodes what was rendered.
func (r Result) Objects() (objects []Object, err error) {
	if r.Rendered != nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(r.Rendered, &objects)
	}
	return objects, err
}
