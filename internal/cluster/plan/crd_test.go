package plan

import (
	"fmt"
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
)

func TestNewer(t *testing.T) {
	const (
		clone = "0.0.0-devel"
		plain = `{"name": "v1", "schema": {"openAPIV3Schema": {"properties": {"a": {"enum": ["x"]}}}}}`
		wider = `{"name": "v1", "schema": {"openAPIV3Schema": {"properties": {"a": {"enum": ["x", "y"]}}}}}`
		both  = plain + `, {"name": "v2", "schema": {"openAPIV3Schema": {}}}`
	)
	crd := func(release, versions string) *kube.Object {
		o := &kube.Object{Spec: fmt.Appendf(nil, `{"versions": [%s]}`, versions)}
		o.Labels = map[string]string{versionLabel: release}
		return o
	}
	for _, c := range []struct {
		live, ours *kube.Object
		want       string
	}{
		{crd(clone, plain), crd(clone, wider), ""},
		{crd(clone, wider), crd("1.0.0", plain), "it has v1.a: y and this one does not"},
		{crd("1.0.0", both), crd(clone, plain), "it has v2 and this one does not"},
		{crd("1.10.0", plain), crd("1.9.0", plain), "it is from release 1.10.0 and this is 1.9.0"},
		{crd("1.9.0", wider), crd("1.10.0", plain), ""},
	} {
		if got := newer(c.live, c.ours); got != c.want {
			t.Errorf("%s against %s: got %q, want %q", c.live.Spec, c.ours.Spec, got, c.want)
		}
	}
}
