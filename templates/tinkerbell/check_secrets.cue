package tinkerbell

import (
	"encoding/json"
	"list"

	"wrought.dev/wrought/templates/fleet"
)

// _checkSecrets keeps secrets, state and ownership out of a pass-through.
_checkSecrets: {
	passed: _

	let instance = passed.hardware.metadata.instance
	let headers = passed.machine.connection.providerOptions.rpc.request.staticHeaders

	// Here _at is the path from the pass-through.
	_found: [
		for finding in (fleet.CheckPrivateKey & {in: json.Marshal(passed)}).findings
		for part in [
			for key, value in passed if key == "interfaces" || key == "machine" {at: [key], has: value},
			if passed.hardware != _|_ for key, value in passed.hardware if key != "metadata" {at: ["hardware", key], has: value},
			if passed.hardware.metadata != _|_ for key, value in passed.hardware.metadata if key != "instance" {at: ["hardware", "metadata", key], has: value},
			if instance != _|_ for key, value in instance {at: ["hardware", "metadata", "instance", key], has: value},
		]
		if len((fleet.CheckPrivateKey & {in: json.Marshal(part.has)}).findings) > 0 {finding, _at: part.at},

		if instance.crypted_root_password != _|_ if instance.crypted_root_password !~ #"^([!*]*|!?\$[0-9a-z]+\$\S+\$\S+)$"# {
			code: "secret", _at: ["hardware", "metadata", "instance", "crypted_root_password"]
			message: "is not a hash such as $6$salt$..., and no password is ever a value"
		},
		if instance.ipxe_script_url != _|_ if instance.ipxe_script_url =~ "^[^/]*//[^/]*:[^/]*@" {
			code: "secret", _at: ["hardware", "metadata", "instance", "ipxe_script_url"]
			message: "holds a password, and no password is ever a value"
		},
		if headers != _|_ for header, _ in headers if header =~ "(?i)auth|cookie|credential|key|passw|secret|token" {
			code: "secret", _at: ["machine", "connection", "providerOptions", "rpc", "request", "staticHeaders", header]
			message: "carries a token or password, and no password is ever a value; sign the calls with rpc.hmac"
		},
		for check in [
			if passed.machine.labels != _|_ {fleet.CheckLabels & {labels: passed.machine.labels}},
			if passed.machine.annotations != _|_ {fleet.CheckAnnotations & {annotations: passed.machine.annotations}},
		] for finding in check.findings {code: finding.code, _at: list.Concat([["machine"], finding.field]), message: finding.message},
	]
	findings: [for finding in _found {finding, field: list.Concat([["instance", "tinkerbell"], finding._at])}]
}
