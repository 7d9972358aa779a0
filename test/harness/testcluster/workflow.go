package testcluster

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Workflow is the resource of an install.
var Workflow = schema.GroupVersionResource{Group: "tinkerbell.org", Version: "v1alpha1", Resource: "workflows"}

// ServePolicies are the flags with which Kubernetes 1.34 and 1.35 serve mutating policies.
var ServePolicies = []string{"--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true"}

// InstallWorkflows installs a stand-in for the CRD of Tinkerbell's Workflows.
func (c *Cluster) InstallWorkflows(tb testing.TB) {
	tb.Helper()
	c.InstallCRDs(tb, []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: workflows.tinkerbell.org}
spec:
  group: tinkerbell.org
  scope: Namespaced
  names: {kind: Workflow, plural: workflows}
  versions:
    - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`))
}

// SetWorkflow creates or moves on the Workflow install-<machine>, whose one action
// is write-image.
func (n Namespace) SetWorkflow(machine, state string) {
	n.tb.Helper()
	name := "install-" + machine
	if n.Get(Workflow, name) == nil {
		n.Create(Workflow, "kubectl-create", fmt.Sprintf("{apiVersion: tinkerbell.org/v1alpha1, kind: Workflow, metadata: {name: %s}, spec: {hardwareRef: %s}}", name, machine))
	}
	n.Update(Workflow, name, "tinkerbell", func(o *Object) {
		action := map[string]any{"name": "write-image", "state": state}
		o.Object["status"] = map[string]any{"state": state, "tasks": []any{map[string]any{"actions": []any{action}}}}
	})
}
