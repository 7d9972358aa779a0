package bundle

import (
	"fmt"
	"strings"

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

// File is a Timoni bundle. As JSON, Timoni also reads it from a .cue or a .yaml file.
type File struct {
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

// NewFile lists the instances from Split. Timoni applies them in order, and the
// CRD's comes first since its name starts all the others.
func NewFile(instances []Instance, namespace string, module Module) (file File) {
	file.Bundle.APIVersion = "v1alpha1"
	file.Bundle.Name = instances[0].Name
	file.Bundle.Instances = map[string]entry{}
	for _, instance := range instances {
		file.Bundle.Instances[instance.Name] = entry{module, namespace, instance.Values()}
	}
	return file
}
