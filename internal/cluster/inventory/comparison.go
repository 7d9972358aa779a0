package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/schemas"
)

const (
	// memoryTolerance is less than one module of sixty-four.
	memoryTolerance = 0.01
	// diskTolerance lets a 1T stand for 1024G, but not a 480G for a 500G.
	diskTolerance = 0.03
)

// Comparison is the outcome of holding declared facts against one report. What
// either side leaves out is neither a match nor a mismatch.
type Comparison struct {
	// Compared says that some fact was on both sides.
	Compared           bool
	Mismatches         []string
	InstallDiskChanged bool

	seen Report
}

// Compare holds a machine against the report.
func (seen Report) Compare(declared schemas.Attributes, id identity.Identity) Comparison {
	c := Comparison{seen: seen}
	// The install disk leads the message.
	c.disks(declared.Disks, schemas.DevicePath(id.InstallDisk))
	c.serial(string(declared.Serial))
	c.macs(id.MACs)
	c.memory(declared.Memory)
	return c
}

// record notes a fact that both sides have.
func (c *Comparison) record(matches bool, format string, args ...any) {
	c.Compared = true
	if !matches {
		c.Mismatches = append(c.Mismatches, fmt.Sprintf(format, args...))
	}
}

func sameSerial(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func (c *Comparison) serial(serial string) {
	if serial != "" && len(c.seen.Serials) > 0 {
		matches := slices.ContainsFunc(c.seen.Serials, func(s string) bool { return sameSerial(s, serial) })
		c.record(matches, "the serial is %s, not %s", c.seen.Serials[0], serial)
	}
}

func (c *Comparison) macs(macs []string) {
	if len(c.seen.MACs) == 0 {
		return
	}
	for _, mac := range macs {
		c.record(slices.Contains(c.seen.MACs, mac), "no port has the MAC %s", mac)
	}
}

func (c *Comparison) memory(size schemas.Size) {
	if total := c.seen.Memory; size != "" && total.known() {
		// Memory is sold in binary units under decimal names.
		binary := schemas.Size(strings.TrimSuffix(string(size), "i") + "i")
		c.record(total.Admits(size, memoryTolerance) || total.Admits(binary, memoryTolerance), "the memory is %s, not %s", total.Text, size)
	}
}

// disks pairs each disk with a drive of its own. Only the install disk must keep
// its path, since an install erases whatever is there.
func (c *Comparison) disks(disks map[string]schemas.Disk, installPath schemas.DevicePath) {
	if len(c.seen.Drives) == 0 {
		return
	}
	free := slices.Clone(c.seen.Drives)
	var unpaired []string
	for _, name := range slices.Sorted(maps.Keys(disks)) {
		disk := disks[name]
		at := slices.IndexFunc(free, func(d Drive) bool { return d.Path == installPath })
		if installPath != "" && disk.Device == installPath && at >= 0 {
			c.installDisk(name, disk, free[at])
			// If another drive has taken the path, it may be one of the other disks.
			if !c.InstallDiskChanged {
				free = slices.Delete(free, at, at+1)
			}
		} else if disk.Serial != "" || disk.Size != "" {
			unpaired = append(unpaired, name)
		}
	}
	// A disk with a serial picks first, as it has the least choice.
	slices.SortStableFunc(unpaired, func(a, b string) int { return cmp.Compare(len(disks[b].Serial), len(disks[a].Serial)) })
	for _, name := range unpaired {
		disk := disks[name]
		at := slices.IndexFunc(free, func(d Drive) bool { return d.fits(disk) && sameSerial(d.Serial, string(disk.Serial)) })
		if at < 0 {
			at = slices.IndexFunc(free, func(d Drive) bool { return d.fits(disk) })
		}
		if at < 0 || free[at].comparable(disk) {
			c.record(at >= 0, "no drive matches the disk %s (%s)", name, sizeAndSerial(string(disk.Size), string(disk.Serial)))
		}
		if at >= 0 {
			free = slices.Delete(free, at, at+1)
		}
	}
}

func (c *Comparison) installDisk(name string, disk schemas.Disk, atPath Drive) {
	if atPath.comparable(disk) {
		c.InstallDiskChanged = !atPath.fits(disk)
		c.record(!c.InstallDiskChanged, "%s is another drive (%s) than the install disk %s (%s)", disk.Device,
			sizeAndSerial(atPath.Size.Text, atPath.Serial), name, sizeAndSerial(string(disk.Size), string(disk.Serial)))
	}
}

// comparable reports whether a drive and a disk both have a serial, or both a size.
func (d Drive) comparable(disk schemas.Disk) bool {
	return d.Serial != "" && disk.Serial != "" || d.Size.known() && disk.Size != ""
}

// fits reports whether nothing tells a drive from a disk.
func (d Drive) fits(disk schemas.Disk) bool {
	return (d.Serial == "" || disk.Serial == "" || sameSerial(d.Serial, string(disk.Serial))) &&
		(!d.Size.known() || disk.Size == "" || d.Size.Admits(disk.Size, diskTolerance))
}

func sizeAndSerial(size, serial string) string {
	return strings.TrimSpace(size + " " + serial)
}
