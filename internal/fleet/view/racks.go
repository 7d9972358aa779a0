package view

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/cli/table"
	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/fleet/elevation"
	"wrought.dev/wrought/internal/fleet/query"
)

type rack = query.Rack

// Racks prints racks.
var Racks = View[rack]{
	text:   rackColumns(func(names []string) string { return term.Some(names, 3) }),
	csv:    rackColumns(func(names []string) string { return strings.Join(names, " ") }),
	object: asObject[rack],
	own:    map[string]Printer[rack]{"svg": elevation.Draw},
	detail: writeUnits,
}

func rackColumns(list func(names []string) string) table.Table[rack] {
	return table.Table[rack]{
		column("site", func(r rack) string { return r.Site }),
		column("rack", func(r rack) string { return r.Name }),
		column("machines", func(r rack) string { return strconv.Itoa(len(r.Machines)) }),
		rare(column("without unit", func(r rack) string {
			_, unplaced := r.Bays()
			return unlessZero(int32(len(unplaced)))
		})),
		column("free", func(r rack) string { return strconv.Itoa(len(r.FreeUnits)) }),
		column("free units", freeUnits),
		column("names", func(r rack) string {
			var names []string
			for _, m := range r.Machines {
				names = append(names, m.Name)
			}
			return list(names)
		}),
	}
}

func freeUnits(r rack) string {
	var runs []string
	bays, _ := r.Bays()
	for _, bay := range slices.Backward(bays) {
		if bay.Machines == nil {
			runs = append(runs, units(bay.Bottom, bay.Top))
		}
	}
	return strings.Join(runs, ",")
}

// units starts with a letter, since a spreadsheet takes 1-9 for a date.
func units(bottom, top int) string {
	switch bottom {
	case 0:
		return ""
	case top:
		return fmt.Sprintf("U%d", bottom)
	}
	return fmt.Sprintf("U%d-%d", bottom, top)
}

var unitColumns = table.Table[query.Mounted]{
	column("units", func(m query.Mounted) string { return units(m.Unit, m.Top()) }),
	rare(column("slot", func(m query.Mounted) string { return m.Slot })),
	column("machine", func(m query.Mounted) string { return m.Name }),
	rare(column("pool", func(m query.Mounted) string { return m.Pool })),
	rare(column("model", func(m query.Mounted) string { return m.Model })),
	rare(column(outOfService.Name, func(m query.Mounted) string { return m.OutOfService })),
}

// writeUnits lists each rack's machines from the top down.
func writeUnits(w io.Writer, racks []rack) error {
	for _, r := range racks {
		var rows []query.Mounted
		bays, unplaced := r.Bays()
		for _, bay := range bays {
			rows = append(rows, bay.Machines...)
		}
		fmt.Fprintf(w, "\n%s:\n", joined("/", r.Site, r.Name))
		if err := unitColumns.WriteText(w, append(rows, unplaced...), true); err != nil {
			return err
		}
	}
	return nil
}
