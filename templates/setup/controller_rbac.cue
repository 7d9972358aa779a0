package setup

// The controller only names the BMCs' Secrets, and may not read any.
_controllerRules: {
	cluster: [
		// It writes a Hardware's finalizers and status, never its spec.
		{apiGroups: ["wrought.dev"], resources: ["hardware"], verbs: ["get", "list", "watch", "patch"]},
		{apiGroups: ["wrought.dev"], resources: ["hardware/status"], verbs: ["update"]},
		{apiGroups: ["tinkerbell.org"], resources: ["hardware"], verbs: _keep},
		{apiGroups: ["bmc.tinkerbell.org"], resources: ["machines"], verbs: _keep},
		{apiGroups: ["tinkerbell.org"], resources: ["workflows"], verbs: ["get", "list", "watch"]},

		// While the CRD is being deleted, the controller deletes nothing.
		{apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], resourceNames: ["hardware.wrought.dev"], verbs: ["get"]},
		{apiGroups: ["events.k8s.io"], resources: ["events"], verbs: ["create", "patch"]},
	]

	// These are for leader election.
	namespace: [
		{apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create"]},
		{apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: [_controllerName], verbs: ["get", "update"]},
		{apiGroups: [""], resources: ["events"], verbs: ["create", "patch"]},
	]

	_keep: ["get", "list", "watch", "create", "patch", "delete"]
}
