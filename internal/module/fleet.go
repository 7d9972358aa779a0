package module

import (
	"strings"

	"cuelang.org/go/cue"

	"wrought.dev/wrought/internal/values"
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
	Section string   `json:"section"`
	Name    string   `json:"name"`
	Field   string   `json:"field"`
	Message string   `json:"message"`
	Absent  bool     `json:"absent"`
	Wanted  string   `json:"wanted"`
	Among   []string `json:"among"`
	LookIn  string   `json:"lookIn"`
	Other   *struct {
		Name  string `json:"name"`
		Field string `json:"field"`
	} `json:"other"`
}

// Result is the module evaluated on values that have the right shape.
type Result struct {
	Findings []Finding
	// Claims are to be compared across the whole fleet, with Clashes.
	Claims []string

	value cue.Value
}

// Fleet evaluates the machines of a fleet or of a slice of one.
func Fleet(input Input) (*Result, error) {
	result, err := evaluate(templates, "Fleet", input)
	if err != nil {
		return nil, err
	}
	var lines string
	if err := field(result.value, "claims", &lines); err != nil {
		return nil, err
	}
	if lines != "" {
		result.Claims = strings.Split(lines, "\n")
	}
	return result, nil
}

// Setup evaluates the objects that belong to no machine, such as the CRD.
func Setup(input Input) (*Result, error) {
	return evaluate(setup, "Setup", input)
}

func evaluate[In any](pkg lazyPackage, name string, input In) (*Result, error) {
	value, err := call(pkg, name, input)
	if err != nil {
		return nil, err
	}
	result := &Result{value: value}
	return result, field(value, "findings", &result.Findings)
}

// Objects decodes the objects. They are whole only if there are no findings.
func (r *Result) Objects() ([]Object, error) {
	var objects []Object
	err := field(r.value, "objects", &objects)
	return objects, err
}

// Claimed returns what a claim is on. Only claims on one thing can clash.
func Claimed(claim string) string {
	thing, _, _ := strings.Cut(claim, "\t")
	return thing
}

// Clashes compares each of the sorted claims with the one before it.
func Clashes(sorted []string) ([]Finding, error) {
	result, err := evaluate(templates, "Clashes", sorted)
	if err != nil {
		return nil, err
	}
	return result.Findings, nil
}
