package testcluster_test

import (
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"wrought.dev/wrought/test/harness/testcluster"
)

const widgetCRD = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer, maximum: 3}
`

func TestKubeconfigReachesAValidatingServer(t *testing.T) {
	cluster := testcluster.Start(t)
	cluster.InstallCRDs(t, []byte(widgetCRD))

	config, err := clientcmd.BuildConfigFromFlags("", cluster.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	api, err := client.New(config, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	create := func(name string, size int64) error {
		return api.Create(t.Context(), &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "example.com/v1",
			"kind":       "Widget",
			"metadata":   map[string]any{"name": name, "namespace": "default"},
			"size":       size,
		}})
	}
	if err := create("small", 3); err != nil {
		t.Errorf("valid object: %v", err)
	}
	if err := create("large", 4); err == nil || !strings.Contains(err.Error(), "less than or equal to 3") {
		t.Errorf("invalid object: got %v, want the server's refusal", err)
	}

	cluster.Restart()
	if err := create("small", 1); !apierrors.IsAlreadyExists(err) {
		t.Errorf("after a restart: got %v, want the object to be there still", err)
	}
}
