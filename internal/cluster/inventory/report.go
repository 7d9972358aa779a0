// Package inventory compares what was seen of a machine with what its spec declares.
package inventory

import (
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/schemas"
)

// Report is what a BMC or the installer saw of a machine. A fact that it did not
// see is empty.
type Report struct {
	// Serials are the product's, the chassis's and the board's. Vendors print
	// any of them on the label.
	Serials []string
	MACs    []string
	Memory  Measure
	Drives  []Drive
}

// Drive is a disk as it was seen.
type Drive struct {
	// Path is empty in a BMC's report, since Linux gives the names.
	Path   schemas.DevicePath
	Serial string
	Size   Measure
}

// Measure is a number of bytes that lies between two bounds.
type Measure struct {
	Least, Most float64
	Text        string
}

// Exactly is the measure of a known size, and empty for 0.
func Exactly(bytes int64) Measure {
	if bytes <= 0 {
		return Measure{}
	}
	return Measure{float64(bytes), float64(bytes), resource.NewQuantity(bytes, resource.BinarySI).String()}
}

func (m Measure) known() bool { return m.Most > 0 }

// Admits reports whether a size is within a share of the bounds.
func (m Measure) Admits(size schemas.Size, tolerance float64) bool {
	bytes := math.Inf(1)
	if quantity, err := resource.ParseQuantity(string(size)); err == nil {
		bytes = quantity.AsApproximateFloat64()
	}
	return m.Least*(1-tolerance) <= bytes && bytes <= m.Most*(1+tolerance)
}

// fillers are what firmware and the installer give in place of a serial.
var fillers = []string{"unknown", "none", "n/a", "not specified", "default string", "to be filled by o.e.m.", "system serial number"}

// RealSerial returns nothing for a filler.
func RealSerial(serial string) string {
	serial = strings.TrimSpace(serial)
	if slices.Contains(fillers, strings.ToLower(serial)) {
		return ""
	}
	return serial
}

// RealSerials leaves out the fillers.
func RealSerials(serials ...string) (kept []string) {
	for _, serial := range serials {
		if serial = RealSerial(serial); serial != "" {
			kept = append(kept, serial)
		}
	}
	return kept
}

// Port is a network port, whose MAC is all zeros if it could not be read.
type Port struct{ MAC string }

// RealMACs leaves out the ports that could not be read.
func RealMACs(ports []Port) (macs []string) {
	for _, port := range ports {
		if mac := identity.CanonicalMAC(port.MAC); mac != "" && mac != "00:00:00:00:00:00" {
			macs = append(macs, mac)
		}
	}
	return macs
}
