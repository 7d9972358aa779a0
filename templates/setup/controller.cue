package setup

import "wrought.dev/wrought/templates/delivery"

// One controller serves the whole cluster, so its objects have one name.
_controllerName: "wrought-controller"

// _controller has the findings and the objects of settings.controller.
_controller: {
	settings:          _
	Metadata=metadata: _

	let wanted = settings.controller != _|_

	let clusterWide = {
		metadata: {name: _controllerName, labels: Metadata.labels, annotations: delivery.Protection}
	}
	let namespaced = {clusterWide, metadata: namespace: Metadata.namespace}
	let rbac = {apiVersion: "rbac.authorization.k8s.io/v1"}
	let binding = {
		rbac
		roleRef: {apiGroup: "rbac.authorization.k8s.io", name: _controllerName}
		subjects: [{kind: "ServiceAccount", name: _controllerName, namespace: Metadata.namespace}]
	}

	findings: [
		if settings.output == "tinkerbell" for key, given in {controller: wanted, waitForSync: settings.waitForSync} if given {
			code: "conflict"
			path: [key]
			message: "needs output: wrought, since the controller syncs only Wrought's Hardware"
		},
	]
	objects: [if wanted for object in [
		{namespaced, apiVersion: "v1", kind: "ServiceAccount"},
		{clusterWide, rbac, kind: "ClusterRole", rules: _controllerRules.cluster},
		{clusterWide, binding, kind: "ClusterRoleBinding", roleRef: kind: "ClusterRole"},
		{namespaced, rbac, kind: "Role", rules: _controllerRules.namespace},
		{namespaced, binding, kind: "RoleBinding", roleRef: kind: "Role"},
		{namespaced, apiVersion: "apps/v1", kind: "Deployment", spec: (_controllerDeployment & {given: settings.controller}).spec},
	] {object}]
}
