package model

import (
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/validation"
)

// A CRD says only that metadata is an object. This file spells out what the server checks in it.

const (
	dnsLabel  = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	subdomain = dnsLabel + `(\.` + dnsLabel + `)*`
	labelName = `[a-zA-Z0-9]([-a-zA-Z0-9_.]{0,61}[a-zA-Z0-9])?`
)

var shortKeyPrefix = Constraint{Pattern, `^[^/]{1,253}(/|$)`}

func (b *builder) objectMeta() *Schema {
	s := b.commonMeta(
		text(Constraint{Pattern, `^(` + subdomain + `)?$`}, Constraint{MaxLength, "253"}),
		text(Constraint{Pattern, `^((` + dnsLabel + `\.)*[a-z0-9][-a-z0-9]*)?$`}, Constraint{MaxLength, "253"}),
	)
	s.Doc = "ObjectMeta is the metadata of a new object."
	s.Field("name").GeneratedFrom = "generateName"
	s.Rules = append(s.Rules, serverRule(
		`has(self.name) && self.name != "" || has(self.generateName) && self.generateName != ""`,
		"name or generateName is required"))
	return s
}

func (b *builder) embeddedObjectMeta() *Schema {
	s := b.commonMeta(
		text(Constraint{Pattern, `^([^/%.][^/%]*|\.[^/%.][^/%]*|\.\.[^/%]+)?$`}),
		text(Constraint{Pattern, `^[^/%]*$`}),
	)
	s.Doc = "EmbeddedObjectMeta is the metadata of an object within another."
	s.Field("generation").Schema.Constraints = []Constraint{{Minimum, "0"}}
	return s
}

func (b *builder) commonMeta(name, generateName *Schema) *Schema {
	qualifiedName := func() *Schema {
		return b.builtin("QualifiedName", func() *Schema {
			s := text(Constraint{Pattern, `^(` + subdomain + `/)?` + labelName + `$`}, shortKeyPrefix)
			return s.described("QualifiedName is a name with an optional domain, such as example.com/role.")
		})
	}
	labels := &Schema{Kind: Object, Served: true, Key: qualifiedName(), Element: text(Constraint{Pattern, `^(` + labelName + `)?$`})}
	const anyCaseLabel = `[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?`
	annotations := &Schema{
		Kind: Object, Served: true, Element: text(),
		Key: text(Constraint{Pattern, `^(` + anyCaseLabel + `(\.` + anyCaseLabel + `)*/)?` + labelName + `$`}, shortKeyPrefix),
		Rules: []Rule{serverRule(
			fmt.Sprintf("self.map(k, size(bytes(k)) + size(bytes(self[k]))).sum() <= %d", validation.TotalAnnotationSizeLimitB),
			fmt.Sprintf("must total at most %d bytes", validation.TotalAnnotationSizeLimitB))},
	}
	finalizers := listOf(qualifiedName(), serverRule(
		`!("orphan" in self && "foregroundDeletion" in self)`, "orphan and foregroundDeletion cannot both be set"))
	owners := listOf(b.builtin("OwnerReference", ownerReference), serverRule(
		`self.filter(o, has(o.controller) && o.controller).size() <= 1`, "only one can be the controller"))

	return &Schema{Kind: Object, Served: true, Fields: []*Field{
		{Name: "name", Schema: name.described("Unique among the objects of one kind in a namespace.")},
		{Name: "generateName", Schema: generateName.described("The prefix of a name for the server to make up, when name is left out.")},
		{Name: "namespace", Schema: text(Constraint{Pattern, `^(` + dnsLabel + `)?$`}, Constraint{MaxLength, "63"}).described("Clients fill in a missing namespace.")},
		{Name: "labels", Schema: labels.described("Keys and values that selectors can match.")},
		{Name: "annotations", Schema: annotations.described("Free text for tools and people.")},
		{Name: "finalizers", Schema: finalizers.described("Tasks that must finish before the object is removed.")},
		{Name: "ownerReferences", Schema: owners.described("The objects whose deletion also deletes this one.")},
		{Name: "uid", Schema: text()},
		{Name: "resourceVersion", Schema: text()},
		{Name: "selfLink", Schema: text()},
		{Name: "generation", Schema: &Schema{Kind: Integer, Served: true}},
		{Name: "creationTimestamp", Schema: text(Constraint{Format, "date-time"})},
		{Name: "deletionTimestamp", Schema: text(Constraint{Format, "date-time"})},
		{Name: "deletionGracePeriodSeconds", Schema: &Schema{Kind: Integer, Served: true}},
		{Name: "managedFields", Schema: listOf(&Schema{Kind: Object, Served: true, Open: true})},
	}}
}

func ownerReference() *Schema {
	notEmpty := Constraint{MinLength, "1"}
	return &Schema{Kind: Object, Served: true, Doc: "OwnerReference names the object that another belongs to.", Fields: []*Field{
		{Name: "apiVersion", Required: true, Schema: text(Constraint{Pattern, `^([^/]*/)?[^/]+$`})},
		{Name: "kind", Required: true, Schema: text(notEmpty)},
		{Name: "name", Required: true, Schema: text(notEmpty)},
		{Name: "uid", Required: true, Schema: text(notEmpty)},
		{Name: "controller", Schema: &Schema{Kind: Boolean, Served: true}},
		{Name: "blockOwnerDeletion", Schema: &Schema{Kind: Boolean, Served: true}},
	}}
}

// builtin returns a place whose type is one of the server's own, defining that type on first use.
func (b *builder) builtin(name string, define func() *Schema) *Schema {
	key := typeKey{name, true}
	if b.types[key] == nil {
		t := &Type{named: &Named{Names: []string{name, "Kubernetes" + name}, Imported: true}}
		b.types[key] = t
		b.pkg.Types = append(b.pkg.Types, t)
		t.Schema = define()
	}
	place := *b.types[key].Schema
	place.Type, place.Doc = b.types[key], ""
	return &place
}

func text(constraints ...Constraint) *Schema {
	return &Schema{Kind: String, Served: true, Constraints: constraints}
}

func listOf(element *Schema, rules ...Rule) *Schema {
	return &Schema{Kind: Array, Served: true, Element: element, Rules: rules}
}

func serverRule(rule, message string) Rule {
	return Rule{ValidationRule: apiextensionsv1.ValidationRule{Rule: rule, Message: message}}
}

func (s *Schema) described(doc string) *Schema {
	s.Doc = doc
	return s
}
