package setup

import (
	generated "wrought.dev/wrought/gen/crd"
	"wrought.dev/wrought/templates/delivery"
)

// _crd has the objects that define Wrought's Hardware.
_crd: {
	settings:          _
	Metadata=metadata: _

	objects: [
		if settings.installCRD && settings.output == "wrought" {
			generated.resources["hardware.wrought.dev"]
			metadata: labels: Metadata.labels
			// Deleting the CRD would delete every machine.
			metadata: annotations: delivery.Keep
		},
	]
}
