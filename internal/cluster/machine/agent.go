package machine

import (
	"fmt"
	"math"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// agentAttributes is the part of the installer's report that is read here.
type agentAttributes struct {
	Product, Baseboard component
	Chassis            struct{ Serial string }
	Memory             struct{ Total, Usable string }
	NetworkInterfaces  []reportedPort
	BlockDevices       []struct{ Name, Size, SerialNumber string }
}

const (
	// memoryBlock is the largest unit in which Linux counts memory. A hole in
	// the address space makes it count one more than there is.
	memoryBlock = 2 << 30
	// reservedMemory is the share of memory that firmware and kernel may keep.
	reservedMemory = 0.05
)

// agentReport reads the installer's report in a Tinkerbell Hardware, if there is one.
func agentReport(hardware *kube.Object) (seen report, found bool) {
	text := hardware.Annotations[tinkerbell.Keys().AgentReport]
	if text == "" {
		return seen, false
	}
	from := kube.Decode[agentAttributes]([]byte(text))
	seen.serials = realSerials(from.Product.SerialNumber, from.Chassis.Serial, from.Baseboard.SerialNumber)
	seen.macs = realMACs(from.NetworkInterfaces)
	seen.memory = roundedUp(from.Memory.Total)
	seen.memory.least -= memoryBlock
	// Where it cannot count the blocks, the agent gives the usable memory as the total.
	if from.Memory.Total == from.Memory.Usable {
		seen.memory.most /= 1 - reservedMemory
	}
	for _, device := range from.BlockDevices {
		seen.drives = append(seen.drives, drive{schemas.DevicePath("/dev/" + device.Name), realSerial(device.SerialNumber), roundedUp(device.Size)})
	}
	return seen, true
}

// roundedUp reads one of the agent's sizes, which are in powers of 1024 and
// rounded up: 2TB is anything over 1 TiB and up to 2 TiB.
func roundedUp(text string) measure {
	var count int64
	var suffix string
	_, err := fmt.Sscanf(text, "%d%s", &count, &suffix)
	power := slices.Index([]string{"B", "KB", "MB", "GB", "TB", "PB", "EB"}, suffix)
	if err != nil || count < 1 || power < 0 {
		return measure{}
	}
	unit := math.Pow(1024, float64(power))
	// Less than one unit would have been given in the unit below.
	return measure{float64(max(count-1, 1)) * unit, float64(count) * unit, text}
}

// staleAgentReport is the remedy for a report from before a repair. Tinkerbell
// writes one only where there is none.
func staleAgentReport(hardware *kube.Object) string {
	return fmt.Sprintf("If that was before a repair, remove the report, and the next Workflow writes a new one: kubectl -n %s annotate hardware.tinkerbell.org %s %s-",
		hardware.Namespace, hardware.Name, tinkerbell.Keys().AgentReport)
}
