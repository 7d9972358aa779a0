package machine

import (
	"encoding/json"

	"wrought.dev/wrought/internal/kube"
)

// tinkerbellSpec is the part of a Tinkerbell Hardware's spec that is read here.
type tinkerbellSpec struct {
	AgentID    string
	Disks      []struct{ Device string }
	Interfaces []struct {
		DHCP struct {
			MAC, Hostname string
			IP            struct{ Address string }
		}
		Netboot struct{ AllowPXE bool }
	}
	Metadata struct {
		Instance struct {
			ID, Hostname, State string
			IPs                 []struct{ Address string }
			Storage             struct{ Disks []struct{ Device string } }
		}
	}
}

// passedSpec is what a Wrought Hardware passes through to that spec.
type passedSpec struct {
	Instance struct {
		Tinkerbell struct{ Hardware tinkerbellSpec }
	}
}

// tinkerbellStatus is the part of its status that is read here.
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

// bmcSpec is the part of a Rufio Machine's spec that says which machine it reaches.
type bmcSpec struct {
	Connection struct {
		Host            string
		Port            int32
		ProviderOptions struct {
			Redfish struct {
				Port       int32
				SystemName string
			}
			IPMITool, IntelAMT struct{ Port int32 }
			HomeAssistant      struct{ SwitchEntityID string }
		}
	}
}

type bmcStatus struct {
	PowerState string
	Conditions []struct{ Type, Status, Message string }
}

// TrimStatus drops what is never read from a Tinkerbell Hardware's status. A
// whole inventory is many times the size of the rest of the object.
func TrimStatus(tinkerbell *kube.Object) (err error) {
	if len(tinkerbell.Status) > 0 {
		tinkerbell.Status, err = json.Marshal(kube.Decode[tinkerbellStatus](tinkerbell.Status))
	}
	return err
}
