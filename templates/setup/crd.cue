package setup

import (
	generated "wrought.dev/wrought/gen/crd"
	"wrought.dev/wrought/templates/delivery"
)

Setup: {
	_fleet: _

	_parts: "1-crd": objects: [
		if _fleet.settings.installCRD && _fleet.settings.output == "wrought" {
			generated.resources["hardware.wrought.dev"]
			metadata: labels: _fleet.metadata.labels
			// Deleting the CRD would delete every machine.
			metadata: annotations: delivery.Keep
		},
	]
}
