package validate

import (
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/fleet/values"
)

// byteOrderMarks finds text with U+FEFF, which comes from pasting a file that
// Windows saved. CUE cannot read it in JSON, so Timoni and cue vet fail on it,
// and it hides #cloud-config or #! from whatever reads the text.
func byteOrderMarks(value any, path []string) (faults []values.Fault) {
	switch value := value.(type) {
	case values.Tree:
		for key, child := range value {
			faults = append(faults, byteOrderMarks(child, append(path, key))...)
		}
	case []any:
		for i, item := range value {
			faults = append(faults, byteOrderMarks(item, append(path, strconv.Itoa(i)))...)
		}
	case string:
		if strings.Contains(value, "\uFEFF") {
			return []values.Fault{{Path: slices.Clone(path), Message: "holds an invisible byte-order mark (U+FEFF); remove it"}}
		}
	}
	return faults
}
