package tinkerbell

import "wrought.dev/wrought/internal/cluster/kube"

// The kinds that Wrought writes or reads.
var (
	Hardware = kube.Kind{Group: "tinkerbell.org", Version: "v1alpha1", Kind: "Hardware"}
	Workflow = kube.Kind{Group: "tinkerbell.org", Version: "v1alpha1", Kind: "Workflow"}
	Template = kube.Kind{Group: "tinkerbell.org", Version: "v1alpha1", Kind: "Template"}
	// BMC is Rufio's Machine.
	BMC = kube.Kind{Group: "bmc.tinkerbell.org", Version: "v1alpha1", Kind: "Machine"}
	// Claimant is the Cluster API provider's machine, in whichever version is served.
	Claimant = kube.Kind{Group: "infrastructure.cluster.x-k8s.io", Kind: "TinkerbellMachine"}
)
