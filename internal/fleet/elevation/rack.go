package elevation

import (
	"fmt"
	"slices"
	"strconv"

	"wrought.dev/wrought/internal/fleet/query"
)

// Sizes, in pixels.
const (
	unitHeight    = 14
	captionHeight = 18
	// scaleWidth is the room for the units' numbers.
	scaleWidth = 20
	narrowest  = 100
	padding    = 4
)

func drawRack(rack query.Rack, colors map[string]string) figure {
	bays, unplaced := rack.Bays()
	caption := text{X: scaleWidth, Y: 12, Size: 12, Weight: "bold", Text: rack.Name}
	width := max(narrowest, textWidth(rack.Name)*caption.Size/fontSize)
	for _, bay := range bays {
		for _, m := range bay.Machines {
			width = max(width, columns(bay)*(textWidth(m.Name)+2*padding))
		}
	}
	for _, m := range unplaced {
		width = max(width, textWidth(m.Name)+2*padding)
	}
	// row is the place of a unit, which for 0 and less is under the rack.
	row := func(unit int) rect {
		return rect{X: scaleWidth + 2, Y: captionHeight + 2 + (rack.Units-unit)*unitHeight, Width: width, Height: unitHeight}
	}

	frame := rect{X: scaleWidth, Y: captionHeight, Width: width + 4, Height: rack.Units*unitHeight + 4, Radius: 3, Fill: "none", Stroke: captionColor}
	f := figure{group{Rects: []rect{frame}, Texts: []text{caption}}, frame.X + frame.Width, frame.Y + frame.Height}
	for unit := rack.Units; unit > 0; unit-- {
		f.Texts = append(f.Texts, text{X: scaleWidth - 3, Y: row(unit).Y + 10, Anchor: "end", Size: 8, Text: strconv.Itoa(unit)})
	}
	for _, unit := range rack.FreeUnits {
		f.Rects = append(f.Rects, box(row(unit), freeColor))
	}
	for _, bay := range bays {
		area := row(bay.Top)
		area.Height *= bay.Top - bay.Bottom + 1
		f.Groups = append(f.Groups, drawBay(bay, area, colors)...)
	}

	if len(unplaced) > 0 {
		f.Texts = append(f.Texts, text{X: scaleWidth, Y: row(-1).Y + 2, Text: "without a unit:"})
		f.height = row(-2 - len(unplaced)).Y
	}
	for i, m := range unplaced {
		f.Groups = append(f.Groups, drawMachine(m, row(-2-i), colors))
	}
	return f
}

// columns is how many blades stand side by side, so that each has a unit's height.
func columns(bay query.Bay) int { return divideUp(len(bay.Machines), bay.Top-bay.Bottom+1) }

func divideUp(a, b int) int { return (a + b - 1) / b }

func drawBay(bay query.Bay, area rect, colors map[string]string) (drawn []group) {
	if len(bay.Machines) == 0 {
		return nil
	}
	across := columns(bay)
	rows := slices.Collect(slices.Chunk(bay.Machines, across))
	cell := rect{Width: area.Width / across, Height: area.Height / len(rows)}
	for y, row := range rows {
		for x, m := range row {
			cell.X, cell.Y = area.X+x*cell.Width, area.Y+y*cell.Height
			drawn = append(drawn, drawMachine(m, cell, colors))
		}
	}
	return drawn
}

func drawMachine(m query.Mounted, area rect, colors map[string]string) group {
	tooltip := m.Name
	for _, fact := range [][2]string{{"pool", m.Pool}, {"model", m.Model}, {"slot", m.Slot}, {"out of service", m.OutOfService}} {
		if fact[1] != "" {
			tooltip += fmt.Sprintf(", %s: %s", fact[0], fact[1])
		}
	}
	shape := box(area, colors[m.Pool])
	name := text{X: area.X + area.Width/2, Y: area.Y + area.Height/2 + 3, Anchor: "middle", Fill: nameColor, Text: m.Name}
	if m.OutOfService != "" {
		shape, name.Decoration = outOfService(shape), "line-through"
	}
	return group{Tooltip: tooltip, Rects: []rect{shape}, Texts: []text{name}}
}

// box fills an area, but for a seam to its neighbours.
func box(area rect, fill string) rect {
	return rect{X: area.X, Y: area.Y, Width: area.Width - 1, Height: area.Height - 1, Radius: 2, Fill: fill}
}

// outOfService gives a box a red border, within its bounds.
func outOfService(shape rect) rect {
	return rect{
		X: shape.X + 1, Y: shape.Y + 1, Width: shape.Width - 2, Height: shape.Height - 2,
		Fill: shape.Fill, Stroke: faultColor, StrokeWidth: 2,
	}
}
