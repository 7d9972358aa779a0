package add

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/values"
)

// flagFor has the flag that mends a field of a new machine.
var flagFor = map[string]string{
	"instance.installDisk":   "--install-disk",
	"instance.bootNetwork":   "--network",
	"attributes.bmc.address": "--bmc-network",
}

// check vets the fleet with the new file in it, and reports at the source. The file
// is printable if it is sound, or only waits for a discovered machine's install disk.
func (a *adder) check(ctx context.Context, file []byte, paths []string, store *cache.Cache) (printable bool, err error) {
	// The file comes first, so that an overlay's constraints bind it too.
	whole, err := values.Read(slices.Concat([]string{values.Stdin}, paths), bytes.NewReader(file))
	if err != nil {
		return false, err
	}
	whole.Cache = store
	err = fleet.Vet(ctx, whole)
	found, isFindings := errors.AsType[finding.List](err)
	if !isFindings {
		return err == nil, err
	}

	byName := map[string]*arrival{}
	for _, m := range a.arrivals {
		byName[m.name] = m
	}
	printable = true
	for i := range found {
		f := &found[i]
		for _, place := range []*finding.Place{&f.Place, f.Other} {
			if place != nil && byName[place.Machine] != nil {
				place.Position = byName[place.Machine].at
			} else if place != nil && place.File == values.Stdin {
				place.Position = finding.Position{}
			}
		}
		m := byName[f.Machine]
		if flag := flagFor[f.Field.String()]; m != nil && flag != "" {
			f.Message += " (see " + flag + ")"
		}
		printable = printable && m != nil && m.seen != nil && f.Field.Is("instance", "installDisk")
	}
	found.Sort()
	return printable, foldAlike(found)
}
