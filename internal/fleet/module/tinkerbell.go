package module

// Mapped is what one Wrought Hardware becomes in Tinkerbell's API.
type Mapped struct {
	// Objects are the Hardware and then, if there is a BMC, the Rufio Machine.
	// There are none if there are findings.
	Objects []Object `json:"objects"`
	// Findings have their Path from the spec.
	Findings []Finding `json:"findings"`
}

// Tinkerbell maps Wrought Hardware objects that the CRD has accepted, and
// returns a result for each, in their order. It compares no machine with another.
func Tinkerbell(hardware []Object) ([]Mapped, error) {
	// Managed fields and status are most of a stored object, and CUE needs neither.
	input := make([]Object, len(hardware))
	for i, object := range hardware {
		stored, _ := object["metadata"].(Object)
		metadata := Object{}
		for _, key := range []string{"name", "namespace", "labels", "annotations"} {
			if stored[key] != nil {
				metadata[key] = stored[key]
			}
		}
		input[i] = Object{"metadata": metadata, "spec": object["spec"]}
	}

	result, err := call(tinkerbell, "MapStored", input)
	if err != nil {
		return nil, err
	}
	var mapped []Mapped
	if err := field(result, "results", &mapped); err != nil {
		return nil, err
	}
	return mapped, nil
}
