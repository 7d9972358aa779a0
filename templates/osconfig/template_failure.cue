package osconfig

import (
	"list"
	"regexp"
	"strings"
)

// _firstFailure finds the action at which a template stops working. CUE cannot read
// Go's error, so it halves its way to the shortest start that fails.
//
// In:  pieces, as of Template; data and parseOnly, as for _execute.
// Out: mistake.
_firstFailure: {
	Pieces=pieces:       _
	Data=data:           _
	ParseOnly=parseOnly: bool

	_marked: [for piece in pieces {piece.marked}]
	_brackets: [for piece in pieces {
		[if piece.action =~ #"^\{\{-?\s*(if|range|with)\b"# {"("}, if piece.action =~ #"^\{\{-?\s*end\b"# {")"}, "."][0]
	}]

	// The first `good` pieces work once their blocks are closed, and the first `bad` do not.
	// A template of 128 KiB takes up to 16 steps. Each also strikes out the innermost blocks.
	_steps: {
		"0": {good: 0, bad: len(pieces) + 1, unclosed: strings.Join(_brackets, "")}
		for step in list.Range(1, 17, 1) {
			"\(step)": {
				let last = _steps["\(step-1)"]
				let middle = div(last.good+last.bad, 2)
				unclosed: regexp.ReplaceAll(#"\((\.*)\)"#, last.unclosed, ".${1}.")
				if middle == last.good {good: last.good, bad: last.bad}
				if middle > last.good {
					let brackets = strings.Join(list.Take(_brackets, middle), "")
					let ends = strings.Repeat("{{end}}", list.Max([strings.Count(brackets, "(") - strings.Count(brackets, ")"), 0]))
					_tried: _execute & {source: strings.Join(list.Take(_marked, middle), "") + ends, data: Data, parseOnly: ParseOnly}
					if _tried.works {good: middle, bad: last.bad}
					if !_tried.works {good: last.good, bad: middle}
				}
			}
		}
	}

	let found = _steps["16"]
	_at: _mistakeAt & {pieces: Pieces}
	if found.good == len(pieces) {_at: {index: list.Max([strings.Index(found.unclosed, "("), 0]), problem: "lacks its {{ end }}"}}
	if found.good < len(pieces) {
		_at: {index: found.good, problem: [if parseOnly {"is not valid in a Go template"}, "has no value on this machine"][0]}
	}
	mistake: _at.out
}

// _mistakeAt puts a problem at the action that ends one of a template's pieces.
_mistakeAt: {
	pieces:  _
	index:   int
	problem: string

	let action = pieces[index].action
	let before = strings.TrimSuffix(strings.Join([for i, piece in pieces if i <= index {piece.typed}], ""), action)
	out: {
		line:    1 + strings.Count(before, "\n")
		message: "line \(line): \(regexp.Find("^[^\r\n]{0,60}", action)) \(problem)"
	}
}
