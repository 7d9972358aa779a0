package machine

import "wrought.dev/wrought/internal/tinkerbell"

// tinkerbellSpec is the part of a Tinkerbell Hardware's spec that is read here.
type tinkerbellSpec struct {
	AgentID    string
	Disks      []struct{ Device string }
	Interfaces []tinkerbell.Port
	Metadata   struct {
		Instance struct {
			ID, Hostname string
			IPs          []struct{ Address string }
			Storage      struct{ Disks []struct{ Device string } }
		}
	}
}

// passedSpec is what a Wrought Hardware passes through to that spec.
type passedSpec struct {
	Instance struct {
		Tinkerbell struct {
			Hardware tinkerbellSpec
			Machine  bmcSpec
		}
	}
}

// bmcSpec is the part of a Rufio Machine's spec that says which machine it reaches.
type bmcSpec struct {
	Connection struct {
		Host            string
		AuthSecretRef   struct{ Namespace, Name string }
		ProviderOptions bmcDrivers
	}
}

type bmcDrivers struct {
	Redfish struct {
		Port       int32
		SystemName string
	}
	IPMITool, IntelAMT struct{ Port int32 }
	HomeAssistant      struct{ SwitchEntityID string }
}

type bmcStatus struct {
	PowerState string
	Conditions []struct{ Type, Status, Message string }
}
