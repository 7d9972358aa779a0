package agreement

import (
	"sync"
	"testing"

	"k8s.io/client-go/discovery"

	"wrought.dev/wrought/test/harness/testcluster"
)

// The oracle calls the server's code step by step. This shows that it calls the right steps.
func TestARealServerGivesTheSameVerdicts(t *testing.T) {
	// The in-process server is the oracle's version. Older ones check less.
	t.Setenv("KUBEBUILDER_ASSETS", "")
	cluster := testcluster.Start(t)
	cases := readCases(t)
	var crds [][]byte
	for number, c := range cases {
		crds = append(crds, mustJSON(t, c.crd(number)))
	}
	cluster.InstallCRDs(t, crds...)
	client, err := discovery.NewDiscoveryClientForConfig(cluster.Config)
	must(t, err)

	// The server delays a create for two seconds while the CRD is new, so the cases wait together.
	var group sync.WaitGroup
	for number, c := range cases {
		group.Go(func() {
			create := func(value any) error {
				object := c.object(number, value)
				return client.RESTClient().Post().AbsPath("/apis", c.crd(number).Spec.Group, "v1/namespaces/default/widgets").
					Param("dryRun", "All").Param("fieldValidation", "Strict").
					SetHeader("Content-Type", "application/json").Body(mustJSON(t, object)).Do(t.Context()).Error()
			}
			for _, value := range c.Valid {
				if err := create(value); err != nil {
					t.Errorf("%s: the server refuses the valid %s: %v", c.Name, mustJSON(t, value), err)
				}
			}
			for _, value := range c.Invalid {
				if create(value) == nil {
					t.Errorf("%s: the server takes the invalid %s", c.Name, mustJSON(t, value))
				}
			}
		})
	}
	group.Wait()
}
