package testcluster

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// Template is the resource that Workflows are rendered from.
var Template = Tinkerbell.GroupVersion().WithResource("templates")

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
	for _, name := range []string{"tinkerbell--hardware-v1alpha1.yaml", "tinkerbell--bmc-machines.yaml", "tinkerbell--templates.yaml"} {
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

// The real programs' field managers. The provider sends merge patches, which the
// API server records as it does these updates.
const (
	providerManager   = "capt"
	tinkerbellManager = "tinkerbell"
)

// Claim does to a Tinkerbell Hardware what the Cluster API provider does, in the
// same two writes.
func (n Namespace) Claim(name, claimant string) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, providerManager, func(o *Object) {
		Set(o, claimant, "metadata", "labels", OwnerName)
		Set(o, n.Name, "metadata", "labels", OwnerNamespace)
		controllerutil.AddFinalizer(o, ClaimFinalizer)
	})
	n.Update(Tinkerbell, name, providerManager, func(o *Object) { Set(o, JoinSecret, "spec", "userData") })
}

// Arm sets allowPXE on every interface, as the workflow controller does: to true
// before an install, and to false after it. That controller writes the whole
// object back from its Go type, which drops zero values and adds spec.auto.
func (n Namespace) Arm(name string, allowPXE bool) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, tinkerbellManager, func(o *Object) {
		for _, entry := range Field(o, "spec", "interfaces").([]any) {
			Set(&Object{Object: entry.(map[string]any)}, allowPXE, "netboot", "allowPXE")
		}
		dropZeros(Field(o, "spec"))
		Set(o, Field(o, "spec", "auto", "enrollmentEnabled") == true, "spec", "auto", "enrollmentEnabled")
	})
}

// pointerFields keep a zero value on the way through Tinkerbell's Go type.
var pointerFields = []string{"allowPXE", "allowWorkflow", "userData", "vendorData"}

func dropZeros(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropZeros(item)
		}
	case map[string]any:
		for key, field := range value {
			items, isList := field.([]any)
			isZero := field == false || field == "" || field == int64(0) || isList && len(items) == 0
			if isZero && !slices.Contains(pointerFields, key) {
				delete(value, key)
			}
			dropZeros(field)
		}
	}
}

// FinishInstall disarms netboot, and marks the machine as provisioned.
func (n Namespace) FinishInstall(name string) {
	n.tb.Helper()
	n.Arm(name, false)
	n.Update(Tinkerbell, name, providerManager, func(o *Object) { Set(o, "true", "metadata", "annotations", Provisioned) })
}

// Release ends a claim. The user data and allowPXE stay as they are.
func (n Namespace) Release(name string) {
	n.tb.Helper()
	n.Update(Tinkerbell, name, providerManager, func(o *Object) {
		unstructured.RemoveNestedField(o.Object, "metadata", "labels", OwnerName)
		unstructured.RemoveNestedField(o.Object, "metadata", "labels", OwnerNamespace)
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", Provisioned)
		controllerutil.RemoveFinalizer(o, ClaimFinalizer)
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
