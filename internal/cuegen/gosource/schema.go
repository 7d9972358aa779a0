package gosource

import (
	"slices"

	"sigs.k8s.io/controller-tools/pkg/crd"

	"wrought.dev/wrought/internal/cuegen/model"
)

func (r *reader) flattened(ident crd.TypeIdent) *model.Props {
	r.NeedFlattenedSchemaFor(ident)
	return new(r.FlattenedSchemata[ident])
}

// schemaOf returns a type's own schema. No marker on a field changes a struct's
// properties, so it takes them from a place that has the type: flattening each
// type anew would copy every property once for each level above it.
func (r *reader) schemaOf(ident crd.TypeIdent, place *model.Props) *model.Props {
	if place == nil || len(place.Properties) == 0 {
		return r.flattened(ident)
	}
	props := crd.FlattenEmbedded(new(r.withoutProperties(ident)), ident.Package)
	if props.Ref != nil || props.Type != place.Type {
		return r.flattened(ident)
	}
	props.Properties = place.Properties
	return props
}

// withoutProperties returns the rest of a struct's schema, along with that of the structs that it inlines.
func (r *reader) withoutProperties(ident crd.TypeIdent) model.Props {
	props := r.Schemata[ident]
	props.Properties, props.AllOf = nil, slices.Clone(props.AllOf)
	for i, inlined := range props.AllOf {
		if inlined.Ref == nil {
			continue
		}
		if name, path, err := crd.RefParts(*inlined.Ref); err == nil {
			inlined.Ref = nil
			props.AllOf[i] = model.Props{AllOf: []model.Props{r.withoutProperties(identIn(ident.Package, path, name)), inlined}}
		}
	}
	return props
}
