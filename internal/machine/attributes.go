package machine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/schemas"
)

const (
	// memoryTolerance is less than one module of sixty-four.
	memoryTolerance = 0.01
	// diskTolerance lets a 1T stand for 1024G, but not a 480G for a 500G.
	diskTolerance = 0.03
)

// compareAttributes holds what Git declares against what the BMC reports. What
// either leaves out is no mismatch.
func (m Machine) compareAttributes() (match metav1.Condition, observed bool) {
	if m.Tinkerbell == nil {
		return match, false
	}
	seen := kube.Decode[tinkerbellStatus](m.Tinkerbell.Status).Attributes.OutOfBand
	if seen == nil {
		return match, false
	}
	var declared schemas.Attributes
	if m.Hardware != nil {
		declared = kube.Decode[schemas.HardwareSpec](m.Hardware.Spec).Attributes
	}
	mismatches := slices.Concat(
		seen.compareSerial(string(declared.Serial)), seen.compareMACs(m.Identity().MACs),
		seen.compareMemory(declared.Memory), seen.compareDisks(declared.Disks),
	)
	if len(mismatches) > 0 {
		return Condition(schemas.ConditionAttributesMatch, metav1.ConditionFalse, "AttributesDiffer", strings.Join(mismatches, "; ")), true
	}
	return Condition(schemas.ConditionAttributesMatch, metav1.ConditionTrue, "AttributesMatch", ""), true
}

func sameSerial(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

// compareSerial takes any of the three that vendors print on a machine's label.
func (seen *inventory) compareSerial(serial string) []string {
	serials := []string{seen.Product.SerialNumber, seen.Chassis.SerialNumber, seen.Baseboard.SerialNumber}
	if serial == "" || cmp.Or(serials...) == "" || slices.ContainsFunc(serials, func(s string) bool { return sameSerial(s, serial) }) {
		return nil
	}
	return []string{fmt.Sprintf("the serial is %s, not %s", cmp.Or(serials...), serial)}
}

func (seen *inventory) compareMACs(declared []string) (mismatches []string) {
	var macs []string
	for _, card := range seen.NetworkInterfaces {
		for _, port := range card.Ports {
			macs = append(macs, port.MAC)
		}
	}
	macs = canonicalSet(macs, canonicalMAC)
	for _, mac := range declared {
		if len(macs) > 0 && !slices.Contains(macs, mac) {
			mismatches = append(mismatches, "no port has the MAC "+mac)
		}
	}
	return mismatches
}

func (seen *inventory) compareMemory(size schemas.Size) []string {
	total := seen.Memory.TotalBytes
	// Memory is sold in binary units under decimal names.
	binary := schemas.Size(strings.TrimSuffix(string(size), "i") + "i")
	if size == "" || total == 0 || min(deviation(size, total), deviation(binary, total)) <= memoryTolerance {
		return nil
	}
	return []string{fmt.Sprintf("the memory is %s, not %s", resource.NewQuantity(total, resource.BinarySI), size)}
}

// compareDisks pairs each disk with a drive of its own, those with serials
// first: a BMC does not know the names that Linux gives.
func (seen *inventory) compareDisks(disks map[string]schemas.Disk) (mismatches []string) {
	if len(seen.BlockDevices) == 0 {
		return nil
	}
	drives := slices.Clone(seen.BlockDevices)
	names := slices.Sorted(maps.Keys(disks))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(disks[b].Serial), len(disks[a].Serial)) })
	for _, name := range names {
		disk := disks[name]
		if disk.Serial == "" && disk.Size == "" {
			continue
		}
		fits := func(d drive) bool {
			return disk.Size == "" || d.SizeBytes == 0 || deviation(disk.Size, d.SizeBytes) <= diskTolerance
		}
		at := slices.IndexFunc(drives, func(d drive) bool { return fits(d) && sameSerial(d.SerialNumber, string(disk.Serial)) })
		if at < 0 {
			at = slices.IndexFunc(drives, func(d drive) bool { return fits(d) && (disk.Serial == "" || d.SerialNumber == "") })
		}
		if at < 0 {
			mismatches = append(mismatches, fmt.Sprintf("no drive matches the disk %s (%s)", name, strings.TrimSpace(string(disk.Size)+" "+string(disk.Serial))))
			continue
		}
		drives = slices.Delete(drives, at, at+1)
	}
	return mismatches
}

// deviation is how far a size is from a number of bytes, as a share of the latter.
func deviation(size schemas.Size, bytes int64) float64 {
	quantity, err := resource.ParseQuantity(string(size))
	if err != nil {
		return math.Inf(1)
	}
	return math.Abs(quantity.AsApproximateFloat64()/float64(bytes) - 1)
}
