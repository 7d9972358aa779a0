package machine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/schemas"
)

const (
	// memoryTolerance is less than one module of sixty-four.
	memoryTolerance = 0.01
	// diskTolerance lets a 1T stand for 1024G, but not a 480G for a 500G.
	diskTolerance = 0.03
)

// comparison holds declared facts against one report. What either side leaves
// out is neither a match nor a mismatch.
type comparison struct {
	seen report

	compared           bool
	mismatches         []string
	installDiskChanged bool
}

// record notes a fact that both sides have.
func (c *comparison) record(matches bool, format string, args ...any) {
	c.compared = true
	if !matches {
		c.mismatches = append(c.mismatches, fmt.Sprintf(format, args...))
	}
}

func sameSerial(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func (c *comparison) serial(serial string) {
	if serial != "" && len(c.seen.serials) > 0 {
		matches := slices.ContainsFunc(c.seen.serials, func(s string) bool { return sameSerial(s, serial) })
		c.record(matches, "the serial is %s, not %s", c.seen.serials[0], serial)
	}
}

func (c *comparison) macs(macs []string) {
	if len(c.seen.macs) == 0 {
		return
	}
	for _, mac := range macs {
		c.record(slices.Contains(c.seen.macs, mac), "no port has the MAC %s", mac)
	}
}

func (c *comparison) memory(size schemas.Size) {
	if total := c.seen.memory; size != "" && total.known() {
		// Memory is sold in binary units under decimal names.
		binary := schemas.Size(strings.TrimSuffix(string(size), "i") + "i")
		c.record(total.admits(size, memoryTolerance) || total.admits(binary, memoryTolerance), "the memory is %s, not %s", total.text, size)
	}
}

// disks pairs each disk with a drive of its own. Only the install disk must keep
// its path, since an install erases whatever is there.
func (c *comparison) disks(disks map[string]schemas.Disk, installPath schemas.DevicePath) {
	if len(c.seen.drives) == 0 {
		return
	}
	free := slices.Clone(c.seen.drives)
	var unpaired []string
	for _, name := range slices.Sorted(maps.Keys(disks)) {
		disk := disks[name]
		at := slices.IndexFunc(free, func(d drive) bool { return d.path == installPath })
		if installPath != "" && disk.Device == installPath && at >= 0 {
			c.installDisk(name, disk, free[at])
			// If another drive has taken the path, it may be one of the other disks.
			if !c.installDiskChanged {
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
		at := slices.IndexFunc(free, func(d drive) bool { return d.fits(disk) && sameSerial(d.serial, string(disk.Serial)) })
		if at < 0 {
			at = slices.IndexFunc(free, func(d drive) bool { return d.fits(disk) })
		}
		if at < 0 || free[at].comparable(disk) {
			c.record(at >= 0, "no drive matches the disk %s (%s)", name, sizeAndSerial(string(disk.Size), string(disk.Serial)))
		}
		if at >= 0 {
			free = slices.Delete(free, at, at+1)
		}
	}
}

func (c *comparison) installDisk(name string, disk schemas.Disk, atPath drive) {
	if atPath.comparable(disk) {
		c.installDiskChanged = !atPath.fits(disk)
		c.record(!c.installDiskChanged, "%s is another drive (%s) than the install disk %s (%s)", disk.Device,
			sizeAndSerial(atPath.size.text, atPath.serial), name, sizeAndSerial(string(disk.Size), string(disk.Serial)))
	}
}

// comparable reports whether a drive and a disk both have a serial, or both a size.
func (d drive) comparable(disk schemas.Disk) bool {
	return d.serial != "" && disk.Serial != "" || d.size.known() && disk.Size != ""
}

// fits reports whether nothing tells a drive from a disk.
func (d drive) fits(disk schemas.Disk) bool {
	return (d.serial == "" || disk.Serial == "" || sameSerial(d.serial, string(disk.Serial))) &&
		(!d.size.known() || disk.Size == "" || d.size.admits(disk.Size, diskTolerance))
}

func sizeAndSerial(size, serial string) string {
	return strings.TrimSpace(size + " " + serial)
}
