package machine

import (
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"wrought.dev/wrought/schemas"
)

// report is what a BMC or the installer saw of a machine. A fact that it did not
// see is empty.
type report struct {
	// serials are the product's, the chassis's and the board's. Vendors print
	// any of them on the label.
	serials []string
	macs    []string
	memory  measure
	drives  []drive
}

type drive struct {
	// path is empty in a BMC's report, since Linux gives the names.
	path   schemas.DevicePath
	serial string
	size   measure
}

// measure is a number of bytes that lies between two bounds.
type measure struct {
	least, most float64
	text        string
}

func exactly(bytes int64) measure {
	if bytes <= 0 {
		return measure{}
	}
	return measure{float64(bytes), float64(bytes), resource.NewQuantity(bytes, resource.BinarySI).String()}
}

func (m measure) known() bool { return m.most > 0 }

// admits reports whether a size is within a share of the bounds.
func (m measure) admits(size schemas.Size, tolerance float64) bool {
	bytes := math.Inf(1)
	if quantity, err := resource.ParseQuantity(string(size)); err == nil {
		bytes = quantity.AsApproximateFloat64()
	}
	return m.least*(1-tolerance) <= bytes && bytes <= m.most*(1+tolerance)
}

// component is a part of a machine that has a serial.
type component struct{ SerialNumber string }

// fillers are what firmware and the installer give in place of a serial.
var fillers = []string{"unknown", "none", "n/a", "not specified", "default string", "to be filled by o.e.m.", "system serial number"}

// realSerial returns nothing for a filler.
func realSerial(serial string) string {
	serial = strings.TrimSpace(serial)
	if slices.Contains(fillers, strings.ToLower(serial)) {
		return ""
	}
	return serial
}

func realSerials(serials ...string) (kept []string) {
	for _, serial := range serials {
		if serial = realSerial(serial); serial != "" {
			kept = append(kept, serial)
		}
	}
	return kept
}

// reportedPort is a network port, whose MAC is all zeros if it could not be read.
type reportedPort struct{ MAC string }

func realMACs(ports []reportedPort) (macs []string) {
	for _, port := range ports {
		if mac := canonicalMAC(port.MAC); mac != "" && mac != "00:00:00:00:00:00" {
			macs = append(macs, mac)
		}
	}
	return macs
}
