package instance

import (
	"list"
	"regexp"
	"strings"
	"text/template"
)

// _rivals keeps, sorted, the claims on things that are claimed more than once.
_rivals: {
	lines: string

	// A comprehension would take quadratic time: CUE searches a list to index it.
	_repeats: template.Execute(
			#"{{$last := "\n"}}{{range .}}{{if eq . $last}}{{println .}}{{end}}{{$last = .}}{{end}}"#,
			list.SortStrings(strings.Split(regexp.ReplaceAllLiteral("\t.*", lines, ""), "\n")),
			)
	_contested: {for thing in strings.Split(_repeats, "\n") {(thing): true}}

	out: list.SortStrings([
		if _repeats != "" for claim in strings.Split(lines, "\n")
		if _contested[strings.SplitN(claim, "\t", 2)[0]] != _|_ {claim},
	])
}
