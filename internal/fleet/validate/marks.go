package validate

import (
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
)

// byteOrderMarks finds text with U+FEFF, which comes from pasting a file that
// Windows saved. CUE cannot read it in JSON, so Timoni and cue vet fail on it,
// and it hides #cloud-config or #! from whatever reads the text.
func byteOrderMarks(value any, path finding.Path) (findings finding.List) {
	switch value := value.(type) {
	case tree:
		for key, child := range value {
			findings = append(findings, byteOrderMarks(child, append(path, key))...)
		}
	case []any:
		for i, item := range value {
			findings = append(findings, byteOrderMarks(item, append(path, strconv.Itoa(i)))...)
		}
	case string:
		if strings.Contains(value, "\uFEFF") {
			return finding.List{finding.In(path, finding.InvalidValue, "holds an invisible byte-order mark (U+FEFF); remove it")}
		}
	}
	return findings
}
