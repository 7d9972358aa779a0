package bundle

import (
	"fmt"
	"io"
	"strings"

	"wrought.dev/wrought/internal/document/text"
	"wrought.dev/wrought/internal/fleet/values"
)

// Module says where Timoni finds Wrought's module.
type Module struct {
	URL     string `json:"url"`
	Version string `json:"version,omitempty"`
}

// Validate refuses a URL that Timoni would.
func (m Module) Validate() error {
	if !strings.HasPrefix(m.URL, "oci://") && !strings.HasPrefix(m.URL, "file://") {
		return fmt.Errorf("the module's URL %q must start with oci:// or file://", m.URL)
	}
	return nil
}

type document struct {
	Bundle struct {
		APIVersion string           `json:"apiVersion"`
		Name       string           `json:"name"`
		Instances  map[string]entry `json:"instances"`
	} `json:"bundle"`
}

type entry struct {
	Module    Module      `json:"module"`
	Namespace string      `json:"namespace"`
	Values    values.Tree `json:"values"`
}

// Write prints the instances from Split as a Timoni bundle. It is JSON, which
// Timoni also reads from a .cue or a .yaml file. Timoni applies instances in
// order, and the CRD's comes first since its name starts all the others.
func Write(w io.Writer, instances []Instance, namespace string, module Module) error {
	var doc document
	doc.Bundle.APIVersion = "v1alpha1"
	doc.Bundle.Name = instances[0].Name
	doc.Bundle.Instances = map[string]entry{}
	for _, instance := range instances {
		doc.Bundle.Instances[instance.Name] = entry{module, namespace, instance.Values}
	}
	return text.WriteJSON(w, doc)
}
