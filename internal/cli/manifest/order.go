package manifest

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"
)

// The library's order of keys runs in a circle where a letter follows a number, as in
// enp1s0, enp2s0, enp10s0, enp1s0, and where a number overflows. What it then writes
// depends on the order that it starts from, which in a map is random.
var mayCircle = regexp.MustCompile(`\d\pL|\d{19}`)

// withStableOrder copies data so that its YAML is the same on every run.
func withStableOrder(data any) any {
	switch data := data.(type) {
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			items[i] = withStableOrder(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(data))
		var numbered []string
		for key, value := range data {
			fields[key] = withStableOrder(value)
			if strings.ContainsAny(key, "0123456789") {
				numbered = append(numbered, key)
			}
		}
		if len(numbered) > 1 && slices.ContainsFunc(numbered, mayCircle.MatchString) {
			return sorted(fields)
		}
		return fields
	}
	return data
}

// sorted puts fields in the library's order, starting from that of their bytes.
func sorted(fields map[string]any) (items yaml.MapSlice) {
	for _, key := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(fields))), compareKeys) {
		items = append(items, yaml.MapItem{Key: key, Value: fields[key]})
	}
	return items
}

// compareKeys asks the library, which shows its order only in what it writes.
func compareKeys(a, b string) int {
	// It cannot fail on this map.
	if text, _ := yaml.Marshal(map[string]int{a: 0, b: 1}); bytes.HasSuffix(text, []byte("1\n")) {
		return -1
	}
	return 1
}
