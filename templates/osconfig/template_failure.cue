package osconfig

import (
	"list"
	"regexp"
	"strings"
)

// _firstFailure finds the action at which a template stops working. CUE cannot read
// Go's error, so it halves its way to the shortest start that fails.
//
// In:  pieces, as of Template; data; parseOnly, to run none of them.
// Out: mistakes, as of Template.
_firstFailure: {
	Pieces=pieces: _
	Data=data:     _
	parseOnly:     bool

	// The first `good` pieces work, and the first `bad` do not. One more than all stands
	// for the end that they lack. A template of 128 KiB takes up to 16 steps.
	_steps: {
		"0": {good: 0, bad: len(pieces) + 1}
		for step in list.Range(1, 17, 1) {
			"\(step)": {
				let last = _steps["\(step-1)"]
				let middle = div(last.good+last.bad, 2)
				if middle == last.good {good: last.good, bad: last.bad}
				if middle > last.good {
					_start: strings.Join(pieces[:middle], "")
					_open: len(*regexp.FindAll(#"\{\{-?\s*(if|range|with)\b"#, _start, -1) | []) - len(*regexp.FindAll(#"\{\{-?\s*end\b"#, _start, -1) | [])
					_whole: _start + strings.Repeat("{{end}}", list.Max([_open, 0]))
					_tried: _execute & {text: [if parseOnly {"{{if false}}\(_whole){{end}}"}, _whole][0], data: Data}
					if _tried.works {good: middle, bad: last.bad}
					if !_tried.works {good: last.good, bad: middle}
				}
			}
		}
	}

	let Index = _steps["16"].good
	mistakes: [
		if Index == len(pieces) {message: "has an if, a range or a with that lacks its {{ end }}"},
		if Index < len(pieces) {
			(_mistakeAt & {pieces: Pieces, index: Index, problem: [if parseOnly {"is not valid in a Go template"}, "has no value on this machine"][0]}).out
		},
	]
}

// _mistakeAt names the action that ends one of a template's pieces.
_mistakeAt: {
	pieces:  _
	index:   int
	problem: string

	let parts = strings.SplitN(pieces[index], "{{", 2)
	out: {
		line:    1 + strings.Count(strings.Join(pieces[:index], "")+parts[0], "\n")
		message: "line \(line): \(*regexp.Find("^.{0,60}", "{{\(parts[1])") | "<no value>") \(problem)"
	}
}
