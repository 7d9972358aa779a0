package testcluster

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// InstallCRDs creates every CRD in the given YAML streams, and returns once the
// server lists their resources.
func (c *Cluster) InstallCRDs(tb testing.TB, streams ...[]byte) {
	tb.Helper()
	client, err := clientset.NewForConfig(c.Config)
	if err != nil {
		tb.Fatal(err)
	}
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, stream := range streams {
		crds = append(crds, decodeCRDs(tb, stream)...)
	}
	for _, crd := range crds {
		if _, err := client.ApiextensionsV1().CustomResourceDefinitions().Create(tb.Context(), crd, metav1.CreateOptions{}); err != nil {
			tb.Fatalf("creating CRD %s: %v", crd.Name, err)
		}
	}
	wait := envtest.CRDInstallOptions{PollInterval: 20 * time.Millisecond, MaxTime: time.Minute}
	if err := envtest.WaitForCRDs(c.Config, crds, wait); err != nil {
		tb.Fatalf("waiting for the CRDs to be served: %v", err)
	}
}

func decodeCRDs(tb testing.TB, stream []byte) []*apiextensionsv1.CustomResourceDefinition {
	tb.Helper()
	var crds []*apiextensionsv1.CustomResourceDefinition
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(stream))
	for {
		var crd *apiextensionsv1.CustomResourceDefinition
		switch err := decoder.Decode(&crd); {
		case errors.Is(err, io.EOF):
			return crds
		case err != nil:
			tb.Fatalf("reading a CRD: %v", err)
		case crd != nil:
			crds = append(crds, crd)
		}
	}
}
