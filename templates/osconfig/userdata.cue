package osconfig

import (
	"encoding/json"
	"encoding/yaml"
	"regexp"
	"strings"
)

// UserData fills in a template.
//
// In:  template, a Template without mistakes; the machine's name, its completed
// instance data and its labels.
// Out: out, the user data; mistakes, as Template's, with which out is "".
UserData: {
	Parsed=template:   _
	Name=name:         string
	Instance=instance: _
	Labels=labels:     _

	_held: _links & {instance: Instance}
	_addresses: [
		for routed in [true, false] let Among = [for one in _held.addresses if (len(one.routers) > 0) == routed {one}]
		if len(Among) > 0 for one in (_preferred & {links: _held, among: Among}).out {one},
	]

	// Of several addresses, a network or a family has the preferred one.
	_data: {
		name:     Name
		hostname: Instance.hostname
		labels:   Labels
		addresses: {for one in _addresses {(one.network): [for same in _addresses if same.network == one.network {same.entry.address}][0]}}
		for family, isV6 in {ipv4: false, ipv6: true}
		let held = [for one in _addresses if (one.entry.address =~ ":") == isV6 {one.entry.address}] if len(held) > 0 {(family): held[0]}
	}

	_run: _execute & {source: Parsed.marked, data: _data, parseOnly: false}
	if !_run.works {
		_failed: _firstFailure & {pieces: Parsed.pieces, data: _data, parseOnly: false}
		out: ""
		mistakes: [_failed.mistake]
	}
	if _run.works {
		_quoted: _keepText & {marked: _run.out}
		out:      _quoted.out
		mistakes: _quoted.mistakes
	}
}

// _keepText takes the marks out of user data. In a cloud-config, it quotes each value
// that is a whole scalar and might not read as text. No value has a character that means
// anything else to YAML, JSON or a shell.
_keepText: {
	marked: string

	_parts: [
		if marked =~ "^(## *template: *jinja\n)?#cloud-config\\s"
		for i, found in regexp.FindAllSubmatch(_textAndValue, marked, -1) {
			text:  found[1]
			value: found[3]

			// The template's own quotes and block scalars are text already.
			if found[2] != "" if value =~ _notText if value =~ _bare if value !~ _dottedQuad
			if text !~ #"(["']|[|>][-+0-9]*\s+)$"# {word: "wrought\(i)value"}
		},
	]
	_risky: [for part in _parts if part.word != _|_ {part.value}]
	if len(_risky) == 0 {
		out: strings.Replace(marked, _mark, "", -1)
		mistakes: []
	}
	if len(_risky) > 0 {
		// YAML itself says which values are whole scalars, once each is a plain word.
		_probe: *json.Marshal(yaml.UnmarshalStream(strings.Join([for part in _parts {part.text + (*part.word | part.value)}], ""))) | ""
		_whole: strings.Join(*regexp.FindAll("\"wrought[0-9]+value\"", _probe, -1) | [], "")
		out: strings.Join([for part in _parts {
			part.text + [if part.word != _|_ if strings.Contains(_whole, part.word) {"\"\(part.value)\""}, part.value][0]
		}], "")
		mistakes: [if _probe == "" {
			message: "is not plain YAML, so the value \"\(_risky[0])\" may not stay text; mend the YAML, or put the value in quotes"
		}]
	}
}

_textAndValue: "([^\(_mark)]*)(\(_mark)([^\(_mark)]*)\(_mark))?"
_bare:         "^[-\\w.:]*$"
_notText:      "^(?i)($|[^a-z]|.*:|(y|n|yes|no|on|off|true|false|null)$)"
_dottedQuad:   "^([0-9]+\\.){3}[0-9]+$"
