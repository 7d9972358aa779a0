package fleet

import (
	"list"

	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/tinkerbell/rules"
)

_ownLabel: "^(app\\.kubernetes\\.io/(name|version|managed-by|part-of)$|(instance\\.timoni\\.sh|wrought\\.dev)/)"

CheckLabels: {
	labels: _
	findings: [for key, _ in labels for finding in [
		if key =~ _ownLabel {code: "reserved-key", message: "is set by Wrought, and values cannot override it"},
		if rules.IsState[key] != _|_ {_isState},
	] {finding, field: ["labels", key]}]
}

CheckAnnotations: {
	annotations: _
	findings: [
		for key, value in annotations for finding in [
			if rules.IsState[key] != _|_ {_isState},
			if key =~ "^(action\\.timoni\\.sh|wrought\\.dev)/" if delivery.Protection[key] == _|_ {
				code: "reserved-key", message: "is reserved"
			},
			if key =~ "^action\\.timoni\\.sh/" if delivery.Protection[key] != _|_ if value !~ "^(en|dis)abled$" {
				code: "invalid-annotation", message: "must be enabled or disabled"
			},
		] {finding, field: ["annotations", key]},
		if list.Sum([0, for key, value in annotations {len(key) + len(value)}]) > 192Ki {
			code: "too-large", field: ["annotations"], message: "hold more than 192 KiB"
		},
	]
}

_isState: {code: "state-key", message: "is state, which only controllers write"}
