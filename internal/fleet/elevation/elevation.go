// Package elevation draws racks as seen from the front, in SVG.
package elevation

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/fleet/query"
)

// Sizes, in pixels.
const (
	// pageWidth is where a row wraps: about the width of a README.
	pageWidth = 880
	margin    = 8
	gap       = 16
	fontSize  = 10
	// charWidth is a little more than any monospace font takes. Names are ASCII.
	charWidth = 6.2
)

// figure is a drawing with its size, which is yet to be placed.
type figure struct {
	group
	width, height int
}

func textWidth(s string) int { return int(charWidth*float64(len(s))) + 1 }

// Draw writes a legend, and under it each site's racks side by side.
func Draw(w io.Writer, racks []query.Rack) error {
	colors := poolColors(racks)
	p := &page{y: margin}
	p.addRows(legend(racks, colors), 0)
	for rest := racks; len(rest) > 0; {
		site := rest[0].Site
		var figures []figure
		for ; len(rest) > 0 && rest[0].Site == site; rest = rest[1:] {
			figures = append(figures, drawRack(rest[0], colors))
		}
		p.y += gap
		if site != "" {
			heading := text{Y: 14, Size: 15, Weight: "bold", Text: site}
			p.addRows([]figure{{group{Texts: []text{heading}}, textWidth(site) * heading.Size / fontSize, 22}}, 0)
		}
		p.addRows(figures, gap)
	}

	width, height := p.width+margin, p.y+margin
	return picture{
		Width: width, Height: height, ViewBox: fmt.Sprint("0 0 ", width, " ", height),
		Font: "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace", FontSize: fontSize, Fill: captionColor,
		Title: "Racks, with machines coloured by pool", Groups: p.groups,
	}.write(w)
}

// page is filled from the top down.
type page struct {
	groups   []group
	width, y int
}

// addRows places figures from left to right, in as many rows as they take.
func (p *page) addRows(figures []figure, between int) {
	x, height := margin, 0
	for _, f := range figures {
		if x > margin && x+f.width > pageWidth {
			x, p.y, height = margin, p.y+height+between, 0
		}
		f.Transform = fmt.Sprintf("translate(%d,%d)", x, p.y)
		p.groups, p.width = append(p.groups, f.group), max(p.width, x+f.width)
		x, height = x+f.width+gap, max(height, f.height)
	}
	p.y += height
}

func legend(racks []query.Rack, colors map[string]string) (entries []figure) {
	add := func(name string, swatch rect) {
		const side = 12
		swatch.Width, swatch.Height, swatch.Radius = side, side, 2
		label := text{X: side + 5, Y: side - 2, Size: 12, Text: name}
		entries = append(entries, figure{group{Rects: []rect{swatch}, Texts: []text{label}}, label.X + textWidth(name)*label.Size/fontSize, side + 6})
	}
	for _, pool := range slices.Sorted(maps.Keys(colors)) {
		add(cmp.Or(pool, "no pool"), rect{Fill: colors[pool]})
	}
	if slices.ContainsFunc(racks, func(rack query.Rack) bool {
		return slices.ContainsFunc(rack.Machines, func(m query.Mounted) bool { return m.OutOfService != "" })
	}) {
		add("out of service", outOfService(rect{Fill: "none"}))
	}
	add("free", rect{Fill: freeColor})
	return entries
}
