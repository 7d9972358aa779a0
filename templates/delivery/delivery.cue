// Package delivery describes the tools that bring Git to a cluster: Timoni, Flux,
// Argo CD, Helm and kubectl. The templates, the policies and Go all read it.
package delivery

// Keep stops each tool from deleting an object that has left Git.
Keep: {
	"action.timoni.sh/prune":            "disabled"
	"kustomize.toolkit.fluxcd.io/prune": "disabled"
	"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false"
}

// Protection is on every machine: no tool deletes one, and Timoni waits for none.
Protection: {Keep, "action.timoni.sh/wait": "disabled"}

// Tools count an object as their own while it has one of their labels or
// annotations. Helm sets Argo CD's label too, so the first match names the tool.
Tools: [{
	name: "Flux"
	labels: ["kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace"]
	annotations: []
	manager: "kustomize-controller"
	letGo:   "annotate it with kustomize.toolkit.fluxcd.io/prune=disabled, then remove it from the Kustomization's files"
}, {
	name: "a Helm release"
	labels: ["helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace"]
	annotations: ["meta.helm.sh/release-name", "meta.helm.sh/release-namespace"]
	letGo: "upgrade the release with the annotation helm.sh/resource-policy: keep on it in the chart, not only in the cluster, then remove it from the chart"
}, {
	name: "Argo CD"
	labels: ["argocd.argoproj.io/instance", "app.kubernetes.io/instance"]
	annotations: ["argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id"]
	manager: "argocd-controller"
	letGo:   "annotate it with argocd.argoproj.io/sync-options=Prune=false,Delete=false, then remove it from the Application's files"
}]

// Managers are the field managers that apply whole objects from files.
Managers: ["timoni", "kubectl", "kubectl-client-side-apply", for tool in Tools if tool.manager != _|_ {tool.manager}]

// Approval names the annotations that let a guarded change through. A text counts
// only in the write that brings it, and never again.
Approval: {
	machine: "wrought.dev/approve"
	// A pool's text does not count for a machine that joins the pool in the same write.
	pool: "wrought.dev/pool-approve"
	// commandLine passes `wrought apply --allow-in-use` on to the controller.
	commandLine: "wrought.dev/allow-in-use"

	// spent lists earlier texts, one to a line, so that a revert cannot reuse one.
	spent:      "wrought.dev/spent-approvals"
	spentLimit: 50
}
