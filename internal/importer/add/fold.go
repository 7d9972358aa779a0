package add

import (
	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/finding"
)

// Up to listedInFull machines each get their line. Of more, namedInFold are named.
const listedInFull, namedInFold = 5, 3

// foldAlike shows once what many rows share, as they do when a flag was forgotten.
func foldAlike(found finding.List) (folded finding.List) {
	sortOf := func(f finding.Finding) string { return f.Field.String() + ": " + f.Message }
	places := map[string][]string{}
	for _, f := range found {
		places[sortOf(f)] = append(places[sortOf(f)], f.Position.String())
	}
	for _, f := range found {
		switch alike := places[sortOf(f)]; {
		case len(alike) > listedInFull:
			delete(places, sortOf(f))
			f.Message += "; the same at " + term.Some(alike[1:], namedInFold)
			fallthrough
		case len(alike) > 0:
			folded = append(folded, f)
		}
	}
	return folded
}
