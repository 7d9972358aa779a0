package finding

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns "; did you mean X?" for the name nearest to a typo, or
// nothing when none is near.
func Suggest(typo string, names []string) string {
	typo = strings.ToLower(typo)
	// Two edits cover a swapped pair of letters; a longer word may be further off.
	nearest, least := "", max(2, len(typo)/3)+1
	for _, name := range names {
		if max(len(name)-len(typo), len(typo)-len(name)) > least {
			continue
		}
		distance := levenshtein.ComputeDistance(typo, strings.ToLower(name))
		if distance < least || distance == least && nearest != "" && name < nearest {
			nearest, least = name, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return "; did you mean " + nearest + "?"
}
