package model

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
)

// Build sorts the source's resources and documents into packages. It takes
// any source, but the result makes sense only for one that the server accepts.
func Build(source *Source) []*Package {
	type groupVersion struct{ group, version string }
	builders := map[groupVersion]*builder{}
	builderFor := func(group, version string) *builder {
		key := groupVersion{group, version}
		if builders[key] == nil {
			builders[key] = &builder{pkg: &Package{Group: group, Version: version}, types: map[typeKey]*Type{}}
		}
		return builders[key]
	}
	// Resources go first, so that a document can tell which types it shares with them.
	for _, resource := range source.Resources {
		for _, version := range resource.CRD.Spec.Versions {
			if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
				builderFor(resource.CRD.Spec.Group, version.Name).addResource(resource, version)
			}
		}
	}
	for _, document := range source.Documents {
		b := builderFor(document.Group, document.Version)
		root := b.unnamed(document.Props, document.Origin, scope{})
		root.Extensions = document.Extensions
		b.addRoot(document.Name, root, nil)
	}

	var packages []*Package
	for _, b := range builders {
		b.assignNames()
		packages = append(packages, b.pkg)
	}
	slices.SortFunc(packages, func(a, b *Package) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Version, b.Version))
	})
	return packages
}

type builder struct {
	pkg   *Package
	types map[typeKey]*Type
}

type typeKey struct {
	id     string
	served bool
}

// scope is what a schema inherits from the schemas around it.
type scope struct {
	served bool
	// shared is true within a type that both a document and a resource use.
	shared bool
}

// schema builds the schema at one place, tied to its named type if it only narrows that.
func (b *builder) schema(props *Props, origin Origin, in scope) *Schema {
	named := origin.Named(props)
	if named == nil || !sameShape(props, named.Props) {
		return b.unnamed(props, origin, in)
	}
	s := surface(props, origin, in)
	bare := surface(named.Props, named.Origin, in)
	if len(without(bare.Constraints, s.Constraints, func(a, b Constraint) bool { return a == b })) > 0 ||
		len(without(bare.Rules, s.Rules, sameRule)) > 0 {
		return b.unnamed(props, origin, in)
	}
	s.Type = b.typeFor(named, in)
	base := s.Type.Schema
	s.Fields, s.Open, s.Element, s.Key, s.Choices = base.Fields, base.Open, base.Element, base.Key, base.Choices
	s.setDefault(props)
	return s
}

// sameShape reports whether two schemas agree on everything but their surface.
func sameShape(a, b *Props) bool {
	shape := func(p *Props) Props {
		return Props{
			Type: p.Type, XIntOrString: p.XIntOrString, XEmbeddedResource: p.XEmbeddedResource,
			XPreserveUnknownFields: p.XPreserveUnknownFields, Required: p.Required,
			Properties: p.Properties, Items: p.Items, AdditionalProperties: p.AdditionalProperties,
			AllOf: complexBranches(p.AllOf), AnyOf: p.AnyOf, OneOf: p.OneOf, Not: p.Not,
		}
	}
	return reflect.DeepEqual(shape(a), shape(b))
}

func (b *builder) typeFor(named *Named, in scope) *Type {
	twin := b.types[typeKey{named.ID, true}]
	if twin != nil && (in.served || twin.Schema.IsScalar()) {
		return twin
	}
	key := typeKey{named.ID, in.served}
	if b.types[key] == nil {
		t := &Type{Twin: twin, named: named}
		b.types[key] = t
		b.pkg.Types = append(b.pkg.Types, t)
		t.Schema = b.unnamed(named.Props, named.Origin, scope{served: in.served, shared: twin != nil})
	}
	return b.types[key]
}

// surface builds the parts of a schema that a field may add to its type.
func surface(props *Props, origin Origin, in scope) *Schema {
	s := &Schema{
		Props:       props,
		Kind:        Kind(props.Type),
		Title:       props.Title,
		Doc:         props.Description,
		Served:      in.served,
		Nullable:    props.Nullable,
		Open:        props.XPreserveUnknownFields != nil && *props.XPreserveUnknownFields,
		ListKeys:    props.XListMapKeys,
		Constraints: allConstraints(props),
	}
	if props.XIntOrString {
		s.Kind = IntOrString
	}
	for _, rule := range props.XValidations {
		s.Rules = append(s.Rules, Rule{rule, origin})
	}
	return s
}

func (b *builder) unnamed(props *Props, origin Origin, in scope) *Schema {
	s := surface(props, origin, in)
	s.Choices = choicesOf(props)
	switch values := props.AdditionalProperties; {
	case props.Items != nil && props.Items.Schema != nil:
		items := *props.Items.Schema
		if s.Open {
			items.XPreserveUnknownFields = new(true)
		}
		s.Element = b.schema(&items, origin.Element(), in)
		if s.Element.Kind == Any && s.Element.Default == nil {
			s.Element.Nullable = true // with no type to break, a null item passes
		}
	case values != nil && values.Schema != nil:
		s.Element = b.schema(values.Schema, origin.Element(), in)
		if key := origin.Key(); key != nil && !in.served && !in.shared {
			s.Key = b.schema(key.Props, keyOrigin{key.Origin, key}, in)
		}
		if len(props.Required) > 0 {
			s.Choices = append(s.Choices, Choice{AllOf, []*Schema{branch(&Props{Required: props.Required})}})
		}
	default:
		s.Open = s.Open || values != nil && values.Allows
		b.addFields(s, props, origin, in)
	}
	if props.XEmbeddedResource {
		b.addEmbeddedMetadata(s)
	}
	s.setDefault(props)
	return s
}

// keyOrigin is a place whose type is a map's key type.
type keyOrigin struct {
	Origin
	key *Named
}

func (k keyOrigin) Named(*Props) *Named { return k.key }

func (b *builder) addFields(s *Schema, props *Props, origin Origin, in scope) {
	added := map[string]bool{}
	for _, name := range slices.Concat(origin.FieldOrder(), slices.Sorted(maps.Keys(props.Properties))) {
		if field, ok := props.Properties[name]; ok && !added[name] {
			added[name] = true
			s.Fields = append(s.Fields, &Field{
				Name:     name,
				Required: slices.Contains(props.Required, name),
				Schema:   b.schema(&field, origin.Field(name), in),
			})
		}
	}
	if !s.Open {
		// A closed object that requires a field which it does not describe can never be valid.
		if missing := slices.DeleteFunc(slices.Clone(props.Required), func(name string) bool { return added[name] }); len(missing) > 0 {
			s.Choices = append(s.Choices, Choice{AllOf, []*Schema{branch(&Props{Required: missing})}})
		}
		return
	}
	// An open object may require a field that it does not describe.
	undeclared := props.Required
	if s.Kind == Object {
		undeclared = slices.Concat(undeclared, mentionedFields(s.Choices))
	}
	for _, name := range undeclared {
		if s.Field(name) == nil {
			anything := &Schema{Served: in.served, Nullable: true, Open: true}
			s.Fields = append(s.Fields, &Field{Name: name, Required: slices.Contains(props.Required, name), Schema: anything})
		}
	}
}

func (s *Schema) setDefault(props *Props) {
	if s.Served && props.Default != nil {
		s.Default = s.WithDefaults(decode(props.Default.Raw))
	}
}
