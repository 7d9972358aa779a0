package kube

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Schema is the part of an OpenAPI schema that says which fields and values there are.
type Schema struct {
	Properties                  map[string]*Schema
	Items, AdditionalProperties *Schema
	Enum                        []any
	Open                        bool                      `json:"x-kubernetes-preserve-unknown-fields"`
	Kinds                       []metav1.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
}

// SchemasOf returns a CRD's schemas, by version.
func SchemasOf(crd *Object) map[string]*Schema {
	type spec struct {
		Versions []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema *Schema }
		}
	}
	schemas := map[string]*Schema{}
	for _, served := range Decode[spec](crd.Spec).Versions {
		schemas[served.Name] = served.Schema.OpenAPIV3Schema
	}
	return schemas
}

// Schema returns a custom resource's schema, or nil if the server shows none.
func (c *Client) Schema(ctx context.Context, kind Kind) (*Schema, error) {
	crd, err := c.Get(ctx, CRD.In("", kind.String()))
	if crd != nil {
		return SchemasOf(crd)[kind.Version], nil
	}
	if !apierrors.IsForbidden(err) {
		return nil, err
	}

	// Everyone may read the published schemas, which lag a little behind the CRDs.
	published, err := read[struct {
		Components struct{ Schemas map[string]*Schema }
	}](ctx, c, "/openapi/v3"+kind.root(), nil)
	if err != nil {
		return nil, ignoreNotFound(err)
	}
	for _, schema := range published.Components.Schemas {
		if slices.Contains(schema.Kinds, metav1.GroupVersionKind(kind)) {
			return schema, nil
		}
	}
	return nil, nil
}

// Undeclared calls found with the path of each field of a value that the schema lacks.
func (s *Schema) Undeclared(path string, value any, found func(path string)) {
	if s == nil {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.Items.Undeclared(path+"[]", item, found)
		}
	case map[string]any:
		for name, member := range value {
			switch {
			case s.Properties[name] != nil:
				s.Properties[name].Undeclared(path+"."+name, member, found)
			case s.AdditionalProperties == nil && !s.Open:
				found(path + "." + name)
			}
		}
	}
}
