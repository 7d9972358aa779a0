package setup

// The pod passes the Pod Security level `restricted`.
_controllerDeployment: {
	given: _

	// A selector cannot change, so it has none of the instance's labels.
	let selected = {"app.kubernetes.io/name": _controllerName, "app.kubernetes.io/component": "controller"}

	spec: {
		replicas: *given.replicas | 1
		selector: matchLabels: selected
		template: metadata: labels: selected
		template: spec: {
			serviceAccountName: _controllerName
			if given.imagePullSecret != _|_ {imagePullSecrets: [{name: given.imagePullSecret}]}
			securityContext: {runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532, seccompProfile: type: "RuntimeDefault"}
			containers: [{
				name:  "controller"
				image: given.image
				args: ["controller", "--leader-elect", "--metrics-bind-address=:8080", "--health-probe-bind-address=:8081"]
				ports: [
					{name: "metrics", containerPort: 8080, protocol: "TCP"},
					{name: "health", containerPort: 8081, protocol: "TCP"},
				]
				livenessProbe: httpGet: {path: "/healthz", port: "health"}
				readinessProbe: httpGet: {path: "/readyz", port: "health"}

				// Memory grows with the fleet, so no one limit is right.
				resources: requests: {cpu: "100m", memory: "128Mi"}
				securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: drop: ["ALL"]}
			}]
		}
	}
}
