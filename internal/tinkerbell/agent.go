package tinkerbell

import (
	"fmt"
	"math"
	"slices"

	"wrought.dev/wrought/internal/cluster/inventory"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/schemas"
)

// agentAttributes is the part of the installer's report that is read here.
type agentAttributes struct {
	Product   struct{ Name, Vendor, SerialNumber string }
	Baseboard component
	Chassis   struct{ Serial string }
	Memory    struct{ Total, Usable string }
	CPU       struct {
		TotalCores, TotalThreads schemas.Count
		Processors               []struct{ Vendor, Model string }
	}
	NetworkInterfaces []agentPort
	BlockDevices      []agentDrive
}

type (
	agentPort  struct{ Name, MAC string }
	agentDrive struct{ Name, Size, SerialNumber, WWN, DriveType string }
)

const (
	// memoryBlock is the largest unit in which Linux counts memory. A hole in
	// the address space makes it count one more than there is.
	memoryBlock = 2 << 30
	// reservedMemory is the share of memory that firmware and kernel may keep.
	reservedMemory = 0.05
)

// AgentReport reads the installer's report in a Tinkerbell Hardware, if there is one.
func AgentReport(hardware *kube.Object) (seen inventory.Report, found bool) {
	text := hardware.Annotations[Keys().AgentReport]
	if text == "" {
		return seen, false
	}
	from := kube.Decode[agentAttributes]([]byte(text))
	seen.Serials = inventory.RealSerials(from.Product.SerialNumber, from.Chassis.Serial, from.Baseboard.SerialNumber)
	for _, port := range from.NetworkInterfaces {
		seen.MACs = append(seen.MACs, inventory.RealMACs([]inventory.Port{{MAC: port.MAC}})...)
	}
	seen.Memory = roundedUp(from.Memory.Total)
	seen.Memory.Least -= memoryBlock
	// Where it cannot count the blocks, the agent gives the usable memory as the total.
	if from.Memory.Total == from.Memory.Usable {
		seen.Memory.Most /= 1 - reservedMemory
	}
	for _, device := range from.BlockDevices {
		seen.Drives = append(seen.Drives, inventory.Drive{Path: schemas.DevicePath("/dev/" + device.Name), Serial: inventory.RealSerial(device.SerialNumber), Size: roundedUp(device.Size)})
	}
	return seen, true
}

// roundedUp reads one of the agent's sizes, which are in powers of 1024 and
// rounded up: 2TB is anything over 1 TiB and up to 2 TiB.
func roundedUp(text string) inventory.Measure {
	var count int64
	var suffix string
	_, err := fmt.Sscanf(text, "%d%s", &count, &suffix)
	power := slices.Index([]string{"B", "KB", "MB", "GB", "TB", "PB", "EB"}, suffix)
	if err != nil || count < 1 || power < 0 {
		return inventory.Measure{}
	}
	unit := math.Pow(1024, float64(power))
	// Less than one unit would have been given in the unit below.
	return inventory.Measure{Least: float64(max(count-1, 1)) * unit, Most: float64(count) * unit, Text: text}
}

// StaleAgentReport is the remedy for a report from before a repair. Tinkerbell
// writes one only where there is none.
func StaleAgentReport(hardware *kube.Object) string {
	return fmt.Sprintf("If that was before a repair, remove the report, and the next Workflow writes a new one: kubectl -n %s annotate hardware.tinkerbell.org %s %s-",
		hardware.Namespace, hardware.Name, Keys().AgentReport)
}
