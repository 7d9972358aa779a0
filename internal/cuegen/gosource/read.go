// Package gosource reads kubebuilder packages.
//
// controller-tools makes the CRDs, so they equal controller-gen's. This package
// adds cuegen's own markers, refuses misspelt ones, and keeps the way back from
// each schema to its Go type and line.
package gosource

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"wrought.dev/wrought/internal/cuegen/model"
)

// Options are the choices that change a CRD and that no marker makes.
type Options struct {
	// EmbeddedObjectMeta keeps the name, labels and so on of an ObjectMeta below the root.
	EmbeddedObjectMeta bool
}

type reader struct {
	*crd.Parser
	roots    []*loader.Package
	findings model.Findings
}

// Read loads the packages that the patterns match, as the go command would.
func Read(patterns []string, options Options) (*model.Source, error) {
	roots, err := load(patterns)
	if err != nil {
		return nil, err
	}
	registry, err := newRegistry()
	if err != nil {
		return nil, err
	}
	r := &reader{roots: roots, Parser: &crd.Parser{
		Collector:                  &markers.Collector{Registry: registry},
		Checker:                    &loader.TypeChecker{NodeFilters: []loader.NodeFilter{crd.Generator{}.CheckFilter()}},
		AllowDangerousTypes:        true,
		IgnoreUnexportedFields:     true,
		GenerateEmbeddedObjectMeta: options.EmbeddedObjectMeta,
	}}
	for _, root := range roots {
		root.NeedSyntax()
	}
	// controller-tools cannot go on from a package that is missing or does not parse.
	if err := loadErrors(roots).Err(); err != nil {
		return nil, err
	}
	crd.AddKnownTypes(r.Parser)
	source := &model.Source{}
	for _, root := range roots {
		r.NeedPackage(root)
		mistakes, warnings := lintMarkers(root, registry)
		r.findings = append(r.findings, mistakes...)
		source.Warnings = slices.Concat(source.Warnings, warnings, r.idleAliasMarkers(root))
	}
	if err := append(r.findings, loadErrors(roots)...).Err(); err != nil {
		return nil, err
	}

	exposeAliases(roots)
	source.Resources, source.Documents = r.resources(), r.documents()
	if err := append(r.findings, loadErrors(roots)...).Err(); err != nil {
		return nil, err
	}
	if len(source.Resources)+len(source.Documents) == 0 {
		return nil, fmt.Errorf("%s: no struct embeds both metav1.TypeMeta and metav1.ObjectMeta, and none is marked +%s; to read CRD files beside Go files, name the files", strings.Join(patterns, " "), documentMarker)
	}
	return source, nil
}

func (r *reader) resources() (resources []model.Resource) {
	metav1 := crd.FindMetav1(r.roots)
	if metav1 == nil {
		return nil
	}
	for _, kind := range crd.FindKubeKinds(r.Parser, metav1) {
		versions := r.rootTypes(func(ident crd.TypeIdent) bool {
			return ident.Name == kind.Kind && r.GroupVersions[ident.Package].Group == kind.Group
		})
		if len(versions) > 0 && r.hasGroup(versions[0]) {
			resources = append(resources, r.resource(kind, versions)...)
		}
	}
	return resources
}

// resource returns nothing when every version of the kind is skipped.
func (r *reader) resource(kind schema.GroupKind, versions []crd.TypeIdent) []model.Resource {
	r.NeedCRDFor(kind, nil)
	definition, ok := r.CustomResourceDefinitions[kind]
	if !ok {
		return nil
	}
	crd.FixTopLevelMetadata(definition)
	resource := model.Resource{CRD: &definition, Schemas: map[string]model.Origin{}}
	// Imported packages can add versions too, as they do for controller-gen.
	for pkg, groupVersion := range r.GroupVersions {
		if ident := (crd.TypeIdent{Package: pkg, Name: kind.Kind}); groupVersion.Group == kind.Group && r.Types[ident] != nil {
			resource.Schemas[groupVersion.Version] = r.originOf(ident)
		}
	}
	resource.Locate = func(path []string) model.Position { return r.locateInCRD(&definition, versions, path) }
	r.applyOwnMarkers(&definition, versions)
	return []model.Resource{resource}
}

func (r *reader) documents() (documents []model.Document) {
	for _, ident := range r.rootTypes(func(ident crd.TypeIdent) bool { return r.Types[ident].Markers.Get(documentMarker) != nil }) {
		if !r.hasGroup(ident) {
			continue
		}
		props := r.flattened(ident)
		if props.Type != "object" || props.AdditionalProperties != nil {
			r.report(r.originOf(ident).markerPosition(documentMarker), "+%s needs a struct type", documentMarker)
			continue
		}
		extensions := r.Types[ident].Markers.Get(documentMarker).(document).Extensions
		if _, err := regexp.Compile(extensions); err != nil {
			r.report(r.originOf(ident).markerPosition(documentMarker), "+%s: extensions: %v", documentMarker, err)
			continue
		}
		groupVersion := r.GroupVersions[ident.Package]
		documents = append(documents, model.Document{
			Group: groupVersion.Group, Version: groupVersion.Version, Name: ident.Name,
			Props: props, Origin: r.originOf(ident), Extensions: extensions,
		})
	}
	return documents
}

// rootTypes lists the wanted types of the packages that the user named.
func (r *reader) rootTypes(wanted func(crd.TypeIdent) bool) []crd.TypeIdent {
	idents := slices.DeleteFunc(slices.Collect(maps.Keys(r.Types)), func(ident crd.TypeIdent) bool {
		return !r.isRoot(ident.Package) || !wanted(ident)
	})
	slices.SortFunc(idents, func(a, b crd.TypeIdent) int {
		return cmp.Or(cmp.Compare(a.Package.ID, b.Package.ID), cmp.Compare(a.Name, b.Name))
	})
	return idents
}

func (r *reader) isRoot(pkg *loader.Package) bool { return slices.Contains(r.roots, pkg) }

func (r *reader) hasGroup(ident crd.TypeIdent) bool {
	if r.GroupVersions[ident.Package].Group == "" {
		r.report(r.originOf(ident).markerPosition(""), "%s has no API group: put // +groupName=example.com above the package clause", ident.Name)
		return false
	}
	return true
}

func (r *reader) report(position model.Position, format string, args ...any) {
	r.findings = append(r.findings, model.Finding{Position: position, Message: fmt.Sprintf(format, args...)})
}
