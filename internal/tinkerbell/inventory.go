package tinkerbell

import (
	"cmp"
	"encoding/json"

	"wrought.dev/wrought/internal/cluster/inventory"
	"wrought.dev/wrought/internal/cluster/kube"
)

// hardwareStatus is the part of a Tinkerbell Hardware's status that is read here.
type hardwareStatus struct {
	Attributes struct {
		OutOfBand *outOfBand `json:",omitempty"`
	}
}

// outOfBand is what Rufio read from a machine's BMC.
type outOfBand struct {
	Product, Chassis, Baseboard component
	Memory                      struct {
		// TotalBytes is in the API, but Rufio fills in only the modules.
		TotalBytes int64
		Modules    []struct{ SizeBytes int64 }
	}
	NetworkInterfaces []struct{ Ports []inventory.Port }
	BlockDevices      []struct {
		SerialNumber string
		SizeBytes    int64
	}
}

// component is a part of a machine that has a serial.
type component struct{ SerialNumber string }

// BMCReport reads Rufio's inventory in a Tinkerbell Hardware, if there is one.
func BMCReport(hardware *kube.Object) (seen inventory.Report, found bool) {
	from := kube.Decode[hardwareStatus](hardware.Status).Attributes.OutOfBand
	if from == nil {
		return seen, false
	}
	seen.Serials = inventory.RealSerials(from.Product.SerialNumber, from.Chassis.SerialNumber, from.Baseboard.SerialNumber)
	for _, card := range from.NetworkInterfaces {
		seen.MACs = append(seen.MACs, inventory.RealMACs(card.Ports)...)
	}
	var inModules int64
	for _, module := range from.Memory.Modules {
		inModules += module.SizeBytes
	}
	seen.Memory = inventory.Exactly(cmp.Or(from.Memory.TotalBytes, inModules))
	for _, device := range from.BlockDevices {
		// Some BMCs list each empty bay.
		if d := (inventory.Drive{Serial: inventory.RealSerial(device.SerialNumber), Size: inventory.Exactly(device.SizeBytes)}); d != (inventory.Drive{}) {
			seen.Drives = append(seen.Drives, d)
		}
	}
	return seen, true
}

// TrimStatus drops what is never read from a Tinkerbell Hardware's status. A
// whole inventory is many times the size of the rest of the object.
func TrimStatus(hardware *kube.Object) (err error) {
	if len(hardware.Status) > 0 {
		hardware.Status, err = json.Marshal(kube.Decode[hardwareStatus](hardware.Status))
	}
	return err
}
