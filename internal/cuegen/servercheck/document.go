package servercheck

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"wrought.dev/wrought/internal/cuegen/model"
)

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

// keyTypes lists the key types of a document's maps, which its schema leaves out.
func keyTypes(props *model.Props, origin model.Origin, seen map[string]bool) (keys []*model.Named) {
	for name, property := range props.Properties {
		keys = append(keys, keyTypes(&property, origin.Field(name), seen)...)
	}
	if props.Items != nil && props.Items.Schema != nil {
		return keyTypes(props.Items.Schema, origin.Element(), seen)
	}
	if values := props.AdditionalProperties; values != nil && values.Schema != nil {
		if key := origin.Key(); key != nil && !seen[key.ID] {
			seen[key.ID], keys = true, append(keys, key)
		}
		keys = append(keys, keyTypes(values.Schema, origin.Element(), seen)...)
	}
	return keys
}
