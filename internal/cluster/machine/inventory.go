package machine

import (
	"cmp"
	"encoding/json"

	"wrought.dev/wrought/internal/cluster/kube"
)

// tinkerbellStatus is the part of a Tinkerbell Hardware's status that is read here.
type tinkerbellStatus struct {
	Attributes struct {
		OutOfBand *inventory `json:",omitempty"`
	}
}

// inventory is what Rufio read from a machine's BMC.
type inventory struct {
	Product, Chassis, Baseboard component
	Memory                      struct {
		// TotalBytes is in the API, but Rufio fills in only the modules.
		TotalBytes int64
		Modules    []struct{ SizeBytes int64 }
	}
	NetworkInterfaces []struct{ Ports []reportedPort }
	BlockDevices      []struct {
		SerialNumber string
		SizeBytes    int64
	}
}

// bmcReport reads Rufio's inventory in a Tinkerbell Hardware, if there is one.
func bmcReport(tinkerbell *kube.Object) (seen report, found bool) {
	from := kube.Decode[tinkerbellStatus](tinkerbell.Status).Attributes.OutOfBand
	if from == nil {
		return seen, false
	}
	seen.serials = realSerials(from.Product.SerialNumber, from.Chassis.SerialNumber, from.Baseboard.SerialNumber)
	for _, card := range from.NetworkInterfaces {
		seen.macs = append(seen.macs, realMACs(card.Ports)...)
	}
	var inModules int64
	for _, module := range from.Memory.Modules {
		inModules += module.SizeBytes
	}
	seen.memory = exactly(cmp.Or(from.Memory.TotalBytes, inModules))
	for _, device := range from.BlockDevices {
		// Some BMCs list each empty bay.
		if d := (drive{serial: realSerial(device.SerialNumber), size: exactly(device.SizeBytes)}); d != (drive{}) {
			seen.drives = append(seen.drives, d)
		}
	}
	return seen, true
}

// TrimStatus drops what is never read from a Tinkerbell Hardware's status. A
// whole inventory is many times the size of the rest of the object.
func TrimStatus(tinkerbell *kube.Object) (err error) {
	if len(tinkerbell.Status) > 0 {
		tinkerbell.Status, err = json.Marshal(kube.Decode[tinkerbellStatus](tinkerbell.Status))
	}
	return err
}
