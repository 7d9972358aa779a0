package osconfig

import (
	"encoding/json"
	"encoding/yaml"
	"list"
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
		_quoted: _keepText & {parts: strings.Split(_run.out, _mark)}
		out:      _quoted.out
		mistakes: _quoted.mistakes
	}
}

// _keepText joins the parts of user data, of which every second is a value. In a
// cloud-config, it quotes a value that is a whole scalar and would not read as text.
// No value has a character that means anything else to YAML, JSON or a shell.
_keepText: {
	parts: [...string]

	_risky: {
		if len(parts) > 1 if parts[0] =~ "^(## *template: *jinja\n)?#cloud-config\\s"
		for i in list.Range(1, len(parts), 2) if parts[i] =~ _bare if parts[i] =~ _notText if parts[i] !~ _dottedQuad
		// The template's own quotes and block scalars are text already.
		if parts[i-1] !~ #"(["']|[|>][-+0-9]*\s+)$"# {"\(i)": "wrought\(i)value"}
	}
	if len(_risky) == 0 {
		out: strings.Join(parts, "")
		mistakes: []
	}
	if len(_risky) > 0 {
		// YAML itself says which values are whole scalars, once each is a plain word.
		_probe: *json.Marshal(yaml.UnmarshalStream(strings.Join([for i, part in parts {*_risky["\(i)"] | part}], ""))) | ""
		out: strings.Join([for i, part in parts {
			[if _risky["\(i)"] != _|_ if strings.Contains(_probe, "\"\(_risky["\(i)"])\"") {"\"\(part)\""}, part][0]
		}], "")
		mistakes: [if _probe == "" for i, part in parts if _risky["\(i)"] != _|_ {
			message: "is not plain YAML, so the value \"\(part)\" may not stay text; mend the YAML, or put the value in quotes"
		}]
	}
}

_bare:       "^[-\\w.:]*$"
_notText:    "^(?i)($|[^a-z]|.*:|(y|n|yes|no|on|off|true|false|null)$)"
_dottedQuad: "^([0-9]+\\.){3}[0-9]+$"
