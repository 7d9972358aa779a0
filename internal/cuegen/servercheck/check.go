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

// Check returns every reason for which a server would refuse the source's CRDs,
// and the mistakes of the same sort in its documents.
func Check(ctx context.Context, source *model.Source) error {
	results := make([]model.Findings, len(source.Resources)+len(source.Documents))
	var group sync.WaitGroup
	for i, resource := range source.Resources {
		group.Go(func() { results[i] = check(ctx, resource, func(*field.Error) bool { return true }) })
	}
	for i, document := range source.Documents {
		group.Go(func() { results[len(source.Resources)+i] = check(ctx, asResource(document), appliesToFiles) })
	}
	group.Wait()
	return slices.Concat(append(results, duplicates(source.Resources))...).Err()
}

func check(ctx context.Context, resource model.Resource, applies func(*field.Error) bool) (findings model.Findings) {
	crd := resource.CRD.DeepCopy()
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(crd, &internal, nil); err != nil {
		return model.Findings{{Position: resource.Locate(nil), Message: err.Error()}}
	}
	refusals := validation.ValidateCustomResourceDefinition(ctx, &internal)
	for _, refusal := range refusals {
		if applies(refusal) && !isEcho(refusal, refusals) {
			position, subject := locate(resource, refusal.Field)
			findings = append(findings, model.Finding{Position: position, Message: subject + ": " + explain(refusal)})
		}
	}
	return findings
}

// isEcho spots the errors that only follow from another.
func isEcho(refusal *field.Error, all field.ErrorList) bool {
	isTotal := func(e *field.Error) bool { return strings.Contains(e.Detail, "cost total") }
	if isTotal(refusal) {
		return slices.ContainsFunc(all, func(other *field.Error) bool { return isAboutCost(other) && !isTotal(other) })
	}
	return strings.HasPrefix(refusal.Field, "status.") || refusal.Field == "spec.version"
}

// asResource wraps a document in a CRD, one level down, where no field name is special.
func asResource(document model.Document) model.Resource {
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: document.Group,
		Scope: apiextensionsv1.ClusterScoped,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Document", Plural: "documents"},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name: document.Version, Served: true, Storage: true,
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &model.Props{
				Type: "object", Properties: map[string]model.Props{document.Name: *document.Props},
			}},
		}},
	}}
	crd.Name = "documents." + document.Group
	return model.Resource{
		CRD:     crd,
		Schemas: map[string]model.Origin{document.Version: wrapper{document.Origin}},
		Locate:  func([]string) model.Position { return document.Origin.Position("") },
	}
}

type wrapper struct{ model.Origin }

func (w wrapper) Field(string) model.Origin { return w.Origin }

// appliesToFiles drops the limits that only protect a server.
func appliesToFiles(refusal *field.Error) bool {
	return !isAboutCost(refusal) && !strings.HasPrefix(refusal.Field, "metadata.")
}

// duplicates finds what a server would take one by one, but not serve together.
func duplicates(resources []model.Resource) (findings model.Findings) {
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
