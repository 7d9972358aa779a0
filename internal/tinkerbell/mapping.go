package tinkerbell

import (
	"encoding/json"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/fleet/module"
)

// OldestRelease is the first release of Tinkerbell whose Hardware has agentID.
const OldestRelease = "v0.19.0"

// Mapped is what one Wrought Hardware becomes: objects, or else findings.
type Mapped struct {
	Objects  []*kube.Object
	Findings []string
}

// Map has the module map Wrought Hardware to Tinkerbell's objects.
func Map(hardware ...*kube.Object) ([]Mapped, error) {
	sources := make([]module.Object, len(hardware))
	for i, h := range hardware {
		data, err := json.Marshal(&kube.Object{Spec: h.Spec, ObjectMeta: metav1.ObjectMeta{
			Namespace: h.Namespace, Name: h.Name, Labels: h.Labels, Annotations: h.Annotations,
		}})
		if err != nil {
			return nil, err
		}
		if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &sources[i]); err != nil {
			return nil, err
		}
	}
	results, err := module.Tinkerbell(sources)
	if err != nil {
		return nil, err
	}

	mapped := make([]Mapped, len(results))
	for i, result := range results {
		for _, finding := range result.Findings {
			mapped[i].Findings = append(mapped[i].Findings, "spec."+strings.Join(finding.Path, ".")+" "+finding.Message)
		}
		slices.Sort(mapped[i].Findings)
		for _, content := range result.Objects {
			object, err := kube.FromContent(content)
			if err != nil {
				return nil, err
			}
			mapped[i].Objects = append(mapped[i].Objects, object)
		}
	}
	return mapped, nil
}
