package elevation

import (
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/fleet/query"
)

// A picture cannot tell the theme of the page around it. So it has no background,
// its captions are a grey that reads on white and on black, and names are dark on light boxes.
const (
	captionColor = "#757d87"
	nameColor    = "#14181d"
	freeColor    = "rgba(117,125,135,0.14)"
	noPoolColor  = "#c4c9cf"
	faultColor   = "#d1242f"
)

// palette differs in lightness too, for those who see fewer hues.
var palette = []string{
	"#7cb8f0", "#f5b455", "#7fd3a8", "#e9a3cd", "#f0e878", "#b4a4f0",
	"#9fe6ee", "#cfae8f", "#f58a7a", "#a9bd4f", "#3fb0b5", "#ffd9d0",
}

// poolColors has a colour for each pool in the racks, and for "" if a machine has none.
func poolColors(racks []query.Rack) map[string]string {
	colors := map[string]string{}
	for _, rack := range racks {
		for _, m := range rack.Machines {
			colors[m.Pool] = noPoolColor
		}
	}
	for i, pool := range slices.DeleteFunc(slices.Sorted(maps.Keys(colors)), func(pool string) bool { return pool == "" }) {
		if i < len(palette) {
			colors[pool] = palette[i]
		} else {
			// Steps of about the golden angle keep the hues apart, however many there are.
			colors[pool] = fmt.Sprintf("hsl(%d,55%%,%d%%)", i*137%360, 62+i%3*11)
		}
	}
	return colors
}
