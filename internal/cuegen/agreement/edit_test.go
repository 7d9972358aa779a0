package agreement

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"wrought.dev/wrought/internal/cuegen/model"
)

var fieldNames = []string{"a", "b", "c"}

// edit changes one keyword, somewhere in the schema. A server may refuse the result.
func (g *generator) edit(props *model.Props) {
	switch values := props.AdditionalProperties; {
	case g.oneIn(4):
	case len(props.Properties) > 0:
		name := pick(g, slices.Sorted(maps.Keys(props.Properties)))
		field := props.Properties[name]
		g.edit(&field)
		props.Properties[name] = field
		return
	case props.Items != nil:
		g.edit(props.Items.Schema)
		return
	case values != nil && values.Schema != nil:
		g.edit(values.Schema)
		return
	}
	edits := g.commonEdits(props)
	switch props.Type {
	case "object":
		edits = append(edits, g.objectEdits(props)...)
	case "array":
		edits = append(edits, g.listEdits(props)...)
	case "string":
		edits = append(edits, g.stringEdits(props)...)
	case "integer", "number":
		edits = append(edits, g.numberEdits(props)...)
	case "":
		edits = slices.Concat(edits, g.stringEdits(props), g.numberEdits(props))
	}
	pick(g, edits)()
}

func (g *generator) commonEdits(p *model.Props) []func() {
	return []func(){
		func() { *p = g.schema(1) },
		func() { p.Nullable = !p.Nullable },
		func() { p.Default = pick(g, []*apiextensionsv1.JSON{nil, new(g.literal(p))}) },
		func() { p.Enum = append(p.Enum, g.literal(p), g.literal(p)) },
		func() { p.Enum = p.Enum[:g.IntN(len(p.Enum)+1)] },
		func() { p.XValidations = p.XValidations[:len(p.XValidations)/2] },
		func() {
			p.AllOf, p.AnyOf, p.OneOf = p.AllOf[:len(p.AllOf)/2], p.AnyOf[:len(p.AnyOf)/2], p.OneOf[:len(p.OneOf)/2]
		},
		func() {
			switch branch := g.branch(p); g.IntN(4) {
			case 0:
				p.Not = &branch
			default:
				choice := pick(g, []*[]model.Props{&p.AllOf, &p.AnyOf, &p.OneOf})
				*choice = append(*choice, branch)
			}
		},
	}
}

func (g *generator) objectEdits(p *model.Props) []func() {
	name := pick(g, slices.Concat(fieldNames, slices.Sorted(maps.Keys(p.Properties))))
	add := func(field model.Props) {
		if p.Properties == nil {
			p.Properties = map[string]model.Props{}
		}
		p.Properties[name] = field
	}
	addWithDefault := func() {
		field := g.schema(1)
		field.Default = new(g.literal(&field))
		add(field)
	}
	return []func(){
		func() { add(g.schema(1)) },
		addWithDefault,
		addWithDefault,
		func() { delete(p.Properties, name) },
		func() { p.Required = append(p.Required, name) },
		func() { p.Required = p.Required[:len(p.Required)/2] },
		func() { p.MinProperties = g.count() },
		func() { p.MaxProperties = g.count() },
		func() { p.XPreserveUnknownFields = pick(g, []*bool{nil, new(true)}) },
		func() { p.XEmbeddedResource = !p.XEmbeddedResource },
		func() {
			p.AdditionalProperties = pick(g, []*apiextensionsv1.JSONSchemaPropsOrBool{nil, {Allows: true}, {Allows: false}})
		},
		func() {
			g.addRule(p, "has(self."+name+")", "!has(self."+name+")", "self.a == self.b", "size(self) < 2")
		},
	}
}

func (g *generator) listEdits(p *model.Props) []func() {
	return []func(){
		func() { p.MinItems = g.count() },
		func() { p.MaxItems = g.count() },
		func() { p.XListType, p.XListMapKeys = pick(g, []*string{nil, new("atomic"), new("set")}), nil },
		func() { p.XListType, p.XListMapKeys = new("map"), slices.Clone(p.Items.Schema.Required) },
		func() { p.XPreserveUnknownFields = pick(g, []*bool{nil, new(true)}) },
		func() { g.addRule(p, "size(self) < 2", "size(self) < 2 || self[0] != self[1]") },
	}
}

func (g *generator) stringEdits(p *model.Props) []func() {
	return []func(){
		func() { p.MinLength = g.count() },
		func() { p.MaxLength = g.count() },
		func() { p.Pattern = pick(g, []string{"", "^a", "s$"}) },
		func() {
			p.Format = pick(g, []string{"", "duration", "date-time", "datetime", "byte", "ipv4", "password", "made-up"})
		},
		func() { g.addRule(p, "size(self) < 4", "type(self) != string", "string(self) != '1s'") },
	}
}

func (g *generator) numberEdits(p *model.Props) []func() {
	return []func(){
		func() { p.Minimum = g.bound() },
		func() { p.Maximum = g.bound() },
		func() { p.Minimum, p.ExclusiveMinimum = g.bound(), !p.ExclusiveMinimum },
		func() { p.Maximum, p.ExclusiveMaximum = g.bound(), !p.ExclusiveMaximum },
		func() { p.MultipleOf = pick(g, []*float64{nil, new(0.5), new(1.0), new(2.0), new(4.0)}) },
		func() { p.Format = pick(g, []string{"", "int32", "int64", "float", "double"}) },
		func() { p.Type = pick(g, []string{"integer", "number"}) },
	}
}

// schema makes a small schema, with a few edits of its own.
func (g *generator) schema(depth int) model.Props {
	props := pick(g, []model.Props{
		{Type: "string"}, {Type: "integer"}, {Type: "number"}, {Type: "boolean"},
		{XIntOrString: true}, {XPreserveUnknownFields: new(true), Nullable: true},
	})
	switch inner := new(props); g.IntN(3 + 4*depth) {
	case 0:
		props = model.Props{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: inner}}
	case 1:
		props = model.Props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: inner}}
	case 2:
		props = model.Props{Type: "object", Properties: map[string]model.Props{"a": *inner, "b": g.schema(depth + 1)}}
	}
	if g.oneIn(2) {
		g.edit(&props)
	}
	return props
}

// branch makes a test for a value of the schema.
func (g *generator) branch(p *model.Props) model.Props {
	name := pick(g, fieldNames)
	switch field, declared := p.Properties[name]; {
	case p.Type == "object" && declared && g.oneIn(2):
		return model.Props{Properties: map[string]model.Props{name: g.branch(&field)}}
	case p.Type == "object":
		return pick(g, []model.Props{{Required: []string{name}}, {MinProperties: g.count()}, {MaxProperties: g.count()}})
	case p.Type == "array":
		return pick(g, []model.Props{{MaxItems: g.count()}, {Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(g.branch(p.Items.Schema))}}})
	}
	return pick(g, []model.Props{{MaxLength: g.count(), Maximum: g.bound()}, {Enum: []apiextensionsv1.JSON{g.literal(p)}}})
}

func (g *generator) addRule(p *model.Props, rules ...string) {
	p.XValidations = append(p.XValidations, apiextensionsv1.ValidationRule{Rule: pick(g, rules)})
}

func (g *generator) literal(p *model.Props) apiextensionsv1.JSON {
	return apiextensionsv1.JSON{Raw: []byte(model.JSON(g.value(p, 2)))}
}

func (g *generator) count() *int64 {
	return pick(g, []*int64{nil, new(int64(0)), new(int64(1)), new(int64(2)), new(int64(3))})
}

func (g *generator) bound() *float64 {
	return pick(g, []*float64{nil, new(-1.0), new(-0.5), new(0.0), new(0.5), new(1.0), new(2.0), new(2.5), new(3.0), new(4e9), new(-4e9)})
}
