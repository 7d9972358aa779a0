package testcluster

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

//go:embed tinkerbell.yaml
var standInCRDs []byte

// InstallTinkerbell installs Tinkerbell's own CRDs from $WROUGHT_CORPUS, or else
// stand-ins that merge as they do.
func (c *Cluster) InstallTinkerbell(tb testing.TB) {
	tb.Helper()
	corpus := os.Getenv("WROUGHT_CORPUS")
	if corpus == "" {
		c.InstallCRDs(tb, standInCRDs)
		return
	}
	for _, name := range []string{"tinkerbell--hardware-v1alpha1.yaml", "tinkerbell--bmc-machines.yaml"} {
		crd, err := os.ReadFile(filepath.Join(corpus, "crds", name))
		if err != nil {
			tb.Fatal(err)
		}
		c.InstallCRDs(tb, crd)
	}
}

// What the Cluster API provider writes to a Hardware.
const (
	OwnerName      = "v1alpha1.tinkerbell.org/ownerName"
	OwnerNamespace = "v1alpha1.tinkerbell.org/ownerNamespace"
	Provisioned    = "v1alpha1.tinkerbell.org/provisioned"
	ClaimFinalizer = "infrastructure.cluster.x-k8s.io/tinkerbellmachine"
	// JoinSecret stands for the user data, which must be neither lost nor shown.
	JoinSecret = "#cloud-config\njoin-secret: 4cf1e2d7\n"
)

// Claim does to a Tinkerbell Hardware what the Cluster API provider does.
func (n Namespace) Claim(name, claimant string) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, "capt", func(o *Object) {
		Set(o, claimant, "metadata", "labels", OwnerName)
		Set(o, n.Name, "metadata", "labels", OwnerNamespace)
		Set(o, JoinSecret, "spec", "userData")
		o.SetFinalizers(append(o.GetFinalizers(), ClaimFinalizer))
	})
}

// Arm sets allowPXE on every interface, as the workflow controller does: to true
// before an install, and to false after it.
func (n Namespace) Arm(name string, allowPXE bool) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, "tinkerbell", func(o *Object) {
		for _, entry := range Field(o, "spec", "interfaces").([]any) {
			Set(&Object{Object: entry.(map[string]any)}, allowPXE, "netboot", "allowPXE")
		}
	})
}

// FinishInstall disarms netboot, and marks the machine as provisioned.
func (n Namespace) FinishInstall(name string) {
	n.tb.Helper()
	n.Arm(name, false)
	n.Update(Tinkerbell, name, "capt", func(o *Object) { Set(o, "true", "metadata", "annotations", Provisioned) })
}

// Release ends a claim.
func (n Namespace) Release(name string) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, "capt", func(o *Object) {
		unstructured.RemoveNestedField(o.Object, "metadata", "labels", OwnerName)
		unstructured.RemoveNestedField(o.Object, "metadata", "labels", OwnerNamespace)
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", Provisioned)
		o.SetFinalizers(slices.DeleteFunc(o.GetFinalizers(), func(f string) bool { return f == ClaimFinalizer }))
	})
}

// State is all that controllers keep in a Tinkerbell Hardware.
type State struct {
	Claimant, Provisioned string
	UserData              any
	Finalizers            []string
	// AllowPXE is by MAC, for the interfaces that have it.
	AllowPXE map[any]any
}

// State reads a Tinkerbell Hardware's state.
func (n Namespace) State(name string) State {
	n.tb.Helper()
	o := n.Get(Tinkerbell, name)
	if o == nil {
		n.tb.Fatalf("there is no Tinkerbell Hardware %s", name)
	}
	state := State{o.GetLabels()[OwnerName], o.GetAnnotations()[Provisioned], Field(o, "spec", "userData"), o.GetFinalizers(), map[any]any{}}
	for i := 0; Field(o, "spec", "interfaces", i) != nil; i++ {
		if allowed := Field(o, "spec", "interfaces", i, "netboot", "allowPXE"); allowed != nil {
			state.AllowPXE[Field(o, "spec", "interfaces", i, "dhcp", "mac")] = allowed
		}
	}
	return state
}
