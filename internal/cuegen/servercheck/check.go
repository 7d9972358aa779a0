// Package servercheck runs the API server's own CRD validation, and reports each
// refusal at the author's line with a remedy.
package servercheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"wrought.dev/wrought/internal/cuegen/model"
)

const maxRequestBytes = 3 << 20

// Start checks the source's CRDs in the background, and its documents for
// mistakes of the same sort. The function that it returns waits for every
// reason for which a server would refuse them. The background work uses no origin,
// so the caller may.
func Start(ctx context.Context, source *model.Source) (wait func() error) {
	resources := slices.Clone(source.Resources)
	for _, document := range source.Documents {
		resources = append(resources, asResource(document))
		for _, key := range keyTypes(document.Props, document.Origin, map[string]bool{}) {
			document.Name, document.Props, document.Origin = key.Names[0], key.Props, key.Origin
			resources = append(resources, asResource(document))
		}
	}
	refusals := make([]field.ErrorList, len(resources))
	var group sync.WaitGroup
	for i, resource := range resources {
		group.Go(func() { refusals[i] = validate(ctx, resource.CRD) })
	}
	return func() error {
		group.Wait()
		findings := Duplicates(source.Resources)
		for i, resource := range resources {
			for _, refusal := range refusals[i] {
				isDocument := i >= len(source.Resources)
				if isEcho(refusal, refusals[i]) || isDocument && !appliesToFiles(refusal) {
					continue
				}
				position, subject := locate(resource, refusal.Field)
				findings = append(findings, model.Finding{Position: position, Message: subject + ": " + explain(refusal)})
			}
		}
		return findings.Err()
	}
}

func validate(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) field.ErrorList {
	crd = crd.DeepCopy()
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(crd, &internal, nil); err != nil {
		return field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
	}
	if size := crd.Size(); size > maxRequestBytes {
		return field.ErrorList{field.Forbidden(field.NewPath("spec"), fmt.Sprintf("the CRD takes over %d bytes, and a server takes at most %d", size, maxRequestBytes))}
	}
	return validation.ValidateCustomResourceDefinition(ctx, &internal)
}

// isEcho spots the errors that only follow from another.
func isEcho(refusal *field.Error, all field.ErrorList) bool {
	isTotal := func(e *field.Error) bool { return strings.Contains(e.Detail, "cost total") }
	if isTotal(refusal) {
		return slices.ContainsFunc(all, func(other *field.Error) bool { return isAboutCost(other) && !isTotal(other) })
	}
	return strings.HasPrefix(refusal.Field, "status.") || refusal.Field == "spec.version"
}

// Duplicates finds what a server would take one by one, but not serve together.
func Duplicates(resources []model.Resource) (findings model.Findings) {
	first := map[string]model.Resource{}
	for _, resource := range resources {
		for _, key := range []string{"CRD " + resource.CRD.Name, "kind " + resource.CRD.Spec.Names.Kind + "." + resource.CRD.Spec.Group} {
			if other, seen := first[key]; seen {
				findings = append(findings, model.Finding{
					Position: resource.Locate(nil),
					Message:  fmt.Sprintf("%s is also defined at %s: keep one", key, other.Locate(nil)),
				})
				break
			}
			first[key] = resource
		}
	}
	return findings
}
