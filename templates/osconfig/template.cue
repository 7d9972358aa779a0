package osconfig

import (
	"regexp"
	"strings"
	"text/template"
)

// Template reads a Go template for user data, once for all machines that share it.
//
// In:  text.
// Out: pieces, which each end with an action, as typed and as marked; marked, the whole
// with a _mark around each value that it prints; mistakes, each with a line and a message.
Template: {
	text: string

	// A string in an action may hold braces.
	Pieces=pieces: [for Typed in (*regexp.FindAll(#"(?s).*?\{\{(?:\#(_string)|.)*?\}\}|.+"#, text, -1) | []) {
		typed:  Typed
		action: *regexp.Find(#"(?s)\{\{.*"#, Typed) | ""
		if action !~ _printsText || action =~ _assigns {marked: Typed}
		if action =~ _printsText if action !~ _assigns {
			let trimsLeft = [if action =~ #"^\{\{-\s"# {"- "}, ""][0]
			let trimsRight = [if action =~ #"\s-\}\}$"# {" -"}, ""][0]
			marked: #"\#(strings.TrimSuffix(Typed, action)){{\#(trimsLeft)"\ufeff"}}\#(action){{"\ufeff"\#(trimsRight)}}"#
		}
	}]
	marked: strings.Join([for piece in pieces {piece.marked}], "")

	// Go passes over a misspelt name in a condition. After `with`, any name may be a key.
	_strict: text !~ #"\{\{-?\s*(else\s+)?with\b"#
	_refused: [
		for i, piece in pieces if piece.action !~ #"^\{\{(-\s)?/\*"# let code = regexp.ReplaceAll(_string, piece.action, "''") for Problem in [
			if code =~ _repeats {"is not supported; only labels and addresses can repeat a text"},
			if _strict for found in (*regexp.FindAllSubmatch(#"[\s({$|=]\.([a-zA-Z_]\w*)"#, code, -1) | [])
			if _names[found[1]] == _|_ {"has no .\(found[1]); use \(strings.Join([for name, _ in _names {".\(name)"}], ", "))"},
		] {index: i, problem: Problem},
	]

	// Go stops at the first mistake too.
	if len(_refused) > 0 {mistakes: [(_mistakeAt & {_refused[0], pieces: Pieces}).out]}
	if len(_refused) == 0 {
		_parsed: _execute & {source: marked, data: {}, parseOnly: true}
		if _parsed.works {mistakes: []}
		if !_parsed.works {
			_failed: _firstFailure & {pieces: Pieces, data: {}, parseOnly: true}
			mistakes: [_failed.mistake]
		}
	}
}

_names: {name: true, hostname: true, ipv4: true, ipv6: true, addresses: true, labels: true}

// Values hold no byte-order mark.
_mark: "\ufeff"

_string:     #"(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`)"#
_printsText: #"(?s)^\{\{(-\s)?\s*([.$(]|(and|html|index|js|or|print|printf|println|slice|urlquery)\b).*\}\}$"#
_assigns:    #"^\{\{-?\s*\$\w*\s*:?="#
_repeats:    #"^\{\{-?\s*((define|template|block)\b|range\s+(\$.*=\s*)?[0-9])"#

// _execute runs a marked template. Go prints a value that data lacks, and does not fail.
_execute: {
	source:    string
	data:      _
	parseOnly: bool

	out: *template.Execute([if parseOnly {"{{define `unused`}}\(source){{end}}"}, source][0], data) | "\(_mark)<nil>"
	works: out !~ _lacksValue
}

_lacksValue: "^[^\(_mark)]*(\(_mark)[^\(_mark)]*\(_mark)[^\(_mark)]*)*\(_mark)[^\(_mark)]*(<no value>|<nil>|%!)"
