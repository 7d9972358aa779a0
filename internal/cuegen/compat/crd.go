package compat

import (
	"fmt"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kubeversion "k8s.io/apimachinery/pkg/version"

	"wrought.dev/wrought/internal/cuegen/model"
)

// kind is a CRD with the model of each version.
type kind struct {
	model.Resource
	versions []*version
}

type version struct {
	apiextensionsv1.CustomResourceDefinitionVersion
	schema *model.Schema
	origin model.Origin
	// stored is set when a cluster may hold objects in this version.
	stored bool
	// locate finds one of the version's own fields, such as served.
	locate func(field string) model.Position
}

func kindsOf(resources []model.Resource) (kinds []kind) {
	for _, resource := range resources {
		schemas := map[string]*model.Schema{}
		for _, pkg := range model.Build(&model.Source{Resources: []model.Resource{resource}}) {
			schemas[pkg.Version] = pkg.Roots[0].Schema
		}
		k := kind{Resource: resource}
		for i, v := range resource.CRD.Spec.Versions {
			k.versions = append(k.versions, &version{
				CustomResourceDefinitionVersion: v, schema: schemas[v.Name], origin: resource.Schemas[v.Name],
				stored: v.Storage || slices.Contains(resource.StoredVersions, v.Name),
				locate: func(field string) model.Position {
					return resource.Locate([]string{"spec", "versions", strconv.Itoa(i), field})
				},
			})
		}
		kinds = append(kinds, k)
	}
	return kinds
}

func (k kind) name() string { return k.CRD.Name }

func (k kind) position() model.Position { return k.Locate(nil) }

func (k kind) version(name string) *version {
	if i := slices.IndexFunc(k.versions, func(v *version) bool { return v.Name == name }); i >= 0 {
		return k.versions[i]
	}
	return nil
}

func (k kind) hasWebhook() bool {
	return k.CRD.Spec.Conversion != nil && k.CRD.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

func (v *version) inUse() bool { return v != nil && (v.Served || v.stored) }

func compareKinds(before, after kind) (changes []Change) {
	breaks := func(at model.Position, format string, args ...any) {
		changes = append(changes, Change{Position: at, Subject: after.name(), Verdict: Breaks, Detail: fmt.Sprintf(format, args...)})
	}
	was, is := before.CRD.Spec, after.CRD.Spec
	if was.Scope != is.Scope {
		breaks(after.Locate([]string{"spec", "scope"}), "scope changed from %s to %s", quote(string(was.Scope)), quote(string(is.Scope)))
	}
	if was.Names.Kind != is.Names.Kind {
		breaks(after.Locate([]string{"spec", "names", "kind"}), "kind changed from %s to %s", quote(was.Names.Kind), quote(is.Names.Kind))
	}
	if before.hasWebhook() && !after.hasWebhook() && len(after.versions) > 1 {
		breaks(after.Locate([]string{"spec", "conversion"}), "conversion webhook removed")
	}
	for _, old := range before.versions {
		switch current := after.version(old.Name); {
		case !old.inUse():
		case current == nil && old.stored:
			breaks(after.Locate([]string{"spec", "versions"}), "stored version %s removed", quote(old.Name))
		case current == nil:
			breaks(after.Locate([]string{"spec", "versions"}), "served version %s removed", quote(old.Name))
		default:
			if old.Served && !current.Served {
				breaks(current.locate("served"), "version %s is no longer served", quote(old.Name))
			}
			subject := after.name() + "/" + old.Name
			changes = slices.Concat(changes, compareEndpoints(subject, old, current), compareVersions(subject, old, current))
		}
	}
	if !after.hasWebhook() {
		changes = append(changes, compareAcrossVersions(before, after)...)
	}
	return changes
}

// compareEndpoints finds the requests that would no longer be served as they were.
func compareEndpoints(subject string, before, after *version) (changes []Change) {
	breaks := func(field, detail string) {
		changes = append(changes, Change{Position: after.locate(field), Subject: subject, Verdict: Breaks, Detail: detail})
	}
	var was, is apiextensionsv1.CustomResourceSubresources
	if before.Subresources != nil {
		was = *before.Subresources
	}
	if after.Subresources != nil {
		is = *after.Subresources
	}
	switch {
	case was.Status != nil && is.Status == nil:
		breaks("subresources", "status subresource removed")
	case was.Status == nil && is.Status != nil && (before.schema.Open || before.schema.Field("status") != nil):
		breaks("subresources", "status subresource added, so a write to the object drops its status")
	}
	if was.Scale != nil && (is.Scale == nil || is.Scale.SpecReplicasPath != was.Scale.SpecReplicasPath) {
		breaks("subresources", "scale subresource removed from "+quote(was.Scale.SpecReplicasPath))
	}
	for _, field := range before.SelectableFields {
		if !slices.Contains(after.SelectableFields, field) {
			breaks("selectableFields", "selectable field "+quote(field.JSONPath)+" removed")
		}
	}
	return changes
}

func compareVersions(subject string, before, after *version) []Change {
	// The model spells out the version and the kind as enums, and those are compared with the CRD.
	withoutIdentity := func(root *model.Schema) *model.Schema {
		bare := *root
		bare.Fields = slices.Clone(root.Fields)
		for i, field := range root.Fields[:2] {
			schema := *field.Schema
			schema.Constraints = schema.Constraints[1:]
			bare.Fields[i] = &model.Field{Name: field.Name, Required: true, Schema: &schema}
		}
		return &bare
	}
	return compareSchemas(subject, withoutIdentity(before.schema), withoutIdentity(after.schema), after.origin)
}

// compareAcrossVersions covers a CRD with no webhook, whose objects pass unconverted from one
// version to another. It leaves out the differences between two versions that were there before.
func compareAcrossVersions(before, after kind) (changes []Change) {
	for _, from := range after.versions {
		for _, to := range after.versions {
			oldFrom, oldTo := before.version(from.Name), before.version(to.Name)
			becomesStorage := to.Storage && oldFrom.inUse() && (oldTo == nil || !oldTo.Storage)
			isUpgrade := from.Served && to.Served && kubeversion.CompareKubeAwareVersionStrings(from.Name, to.Name) < 0
			if from == to || !becomesStorage && !isUpgrade {
				continue
			}
			subject := fmt.Sprintf("%s/%s to %s", after.name(), from.Name, to.Name)
			known := map[string]bool{}
			if oldFrom.inUse() && oldTo.inUse() && !becomesStorage && !before.hasWebhook() {
				for _, change := range slices.Concat(compareVersions(subject, oldFrom, oldTo), compareVersions(subject, oldTo, to)) {
					known[change.Message()] = true
				}
			}
			changes = append(changes, slices.DeleteFunc(compareVersions(subject, from, to), func(c Change) bool { return known[c.Message()] })...)
		}
	}
	return changes
}
