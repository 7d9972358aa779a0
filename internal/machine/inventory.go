package machine

import (
	"encoding/json"

	"wrought.dev/wrought/internal/kube"
)

// tinkerbellStatus is the part of a Tinkerbell Hardware's status that is read here.
type tinkerbellStatus struct {
	Attributes struct {
		OutOfBand *inventory `json:",omitempty"`
	}
}

// inventory is what Rufio read from a machine's BMC.
type inventory struct {
	Product, Chassis, Baseboard struct{ SerialNumber string }
	Memory                      struct{ TotalBytes int64 }
	NetworkInterfaces           []struct{ Ports []struct{ MAC string } }
	BlockDevices                []drive
}

type drive struct {
	SerialNumber string
	SizeBytes    int64
}

// TrimStatus drops what is never read from a Tinkerbell Hardware's status. A
// whole inventory is many times the size of the rest of the object.
func TrimStatus(tinkerbell *kube.Object) (err error) {
	if len(tinkerbell.Status) > 0 {
		tinkerbell.Status, err = json.Marshal(kube.Decode[tinkerbellStatus](tinkerbell.Status))
	}
	return err
}
