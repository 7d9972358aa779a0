package osconfig

import (
	"list"
	"regexp"
	"strings"
	gotemplate "text/template"
)

// Template reads a Go template for user data, once for all machines that share it.
//
// In:  text.
// Out: marked, the template with a _mark around each value that it prints; pieces, which
// each end with an action; and mistakes, each with a message and maybe a line.
Template: {
	Text=text: string

	// A string in an action may hold braces.
	pieces: *regexp.FindAll(#"(?s).*?\{\{(?:\#(_string)|.)*?\}\}|.+"#, text, -1) | []
	_actions: [for piece in pieces {*regexp.Find(#"(?s)\{\{.*"#, piece) | ""}]

	marked: strings.Join([for i, piece in pieces let action = _actions[i] {
		if action !~ _printsText || action =~ _assigns {piece}
		if action =~ _printsText if action !~ _assigns {
			let before = [if action =~ #"^\{\{-\s"# {"- "}, ""][0]
			let after = [if action =~ #"\s-\}\}$"# {" -"}, ""][0]
			#"\#(strings.TrimSuffix(piece, action)){{\#(before)"\ufeff"}}\#(action){{"\ufeff"\#(after)}}"#
		}
	}], "")

	// Go passes over a misspelt name in a condition. Within `with`, any name may be a key.
	_strict: text !~ #"\{\{-?\s*(else\s+)?with\b"#
	_refused: [
		for i, action in _actions if action !~ #"^\{\{(-\s)?/\*"#
		let code = regexp.ReplaceAll(_string, action, "''") for Message in [
			if code =~ #"^\{\{-?\s*(define|template|block|range\s+(\$.*=\s*)?[0-9])"# {"is not supported; only labels and addresses can repeat a text"},
			if _strict for name in (*regexp.FindAllSubmatch(#"[\s({$|=]\.([a-zA-Z_]\w*)"#, code, -1) | []) if !list.Contains(_names, name[1]) {
				"has no .\(name[1]); use .\(strings.Join(_names, ", ."))"
			},
		] {(_mistakeAt & {pieces: _pieces, index: i, problem: Message}).out},
	]
	_pieces: pieces

	if len(_refused) > 0 {mistakes: _refused}
	if len(_refused) == 0 {
		_parsed: _execute & {text: "{{if false}}\(Text)\n{{end}}", data: {}}
		if _parsed.works {mistakes: []}
		if !_parsed.works {
			_failed: _firstFailure & {pieces: _pieces, data: {}, parseOnly: true}
			mistakes: _failed.mistakes
		}
	}
}

_names: ["name", "hostname", "ipv4", "ipv6", "addresses", "labels"]

// Values hold no byte-order mark.
_mark: "\ufeff"

_string:     #"(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`)"#
_printsText: #"(?s)^\{\{(-\s)?\s*([.$(]|(and|index|or|printf?|slice)\b).*\}\}$"#
_assigns:    #"^\{\{-?\s*\$\w*\s*:?="#

// _execute runs a Go template. It does not work if it prints a value that data lacks.
_execute: {
	text: string
	data: _

	out:   *gotemplate.Execute(text, data) | "<no value>"
	works: !strings.Contains(out, "<no value>")
}
