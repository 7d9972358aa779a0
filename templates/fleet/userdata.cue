package fleet

import (
	"strings"

	"wrought.dev/wrought/templates/osconfig"
)

// _readTemplate takes the instance data of a pool or a machine that has a userDataTemplate.
//
// Out: template, an osconfig.Template; findings, those that no machine's values affect.
_readTemplate: {
	instance: _

	template: osconfig.Template & {text: instance.userDataTemplate}
	_secret: CheckPrivateKey & {in: instance.userDataTemplate}
	findings: [
		if instance.userData != _|_ {code: "conflict", field: _templateField, message: "cannot be given together with userData"},
		for finding in _secret.findings {finding, field: _templateField},
		for mistake in template.mistakes {mistake, code: "invalid-template", field: _templateField},
	]
}

_templateField: ["instance", "userDataTemplate"]

// _fillTemplate renders the template of a completed machine, or else its pool's.
//
// Out: findings; and userData, unless the template has some.
_fillTemplate: {
	Machine=machine: _

	_own: [if machine.given.own.instance.userDataTemplate != _|_ {_readTemplate & {instance: Machine.given.own.instance}}]
	_read: [for own in _own {own}, machine.given.pool.template][0]
	_rendered: _hardware & {machines: [Machine], filled: {}, wanted: true, namespace: ""}
	_filled: [if len(_read.findings) == 0 {
		osconfig.UserData & {
			template: _read.template
			name:     Machine.given.name
			instance: Machine.instance

			// The other labels change with the instance or with Wrought's version.
			labels: {{}, for key, value in _rendered.out[0].metadata.labels if key !~ _ownLabel || key =~ "^wrought\\.dev/(model|pool|site|rack)$" {(key): value}}
		}
	}]
	_checked: [for filled in _filled {_checkUserData & {instance: userData: filled.out}}]

	userData: [for filled in _filled {filled.out}, ""][0]
	findings: [
		for own in _own for finding in own.findings {finding},
		for filled in _filled for mistake in filled.mistakes {mistake, code: "invalid-template", field: _templateField},
		for check in _checked for finding in check.findings {code: finding.code, field: _templateField, message: finding.message},
		if len(userData) > 128Ki if len(strings.Runes(userData)) > 128Ki {
			code: "too-large", field: _templateField, message: "gives more than the 131072 characters that user data may have"
		},
	]
}
