package gosource

import (
	"errors"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

const (
	documentMarker   = "cuegen:document"
	conversionMarker = "cuegen:conversion:webhook"
	layoutMarker     = "cuegen:layout"
)

func newRegistry() (*markers.Registry, error) {
	registry := &markers.Registry{}
	return registry, errors.Join(
		crdmarkers.Register(registry),
		registry.Define(documentMarker, markers.DescribesType, document{}),
		registry.Define(conversionMarker, markers.DescribesType, conversionWebhook{}),
		registry.Define(layoutMarker, markers.DescribesType, layout{}),
	)
}

// document marks a struct that describes a plain file.
type document struct {
	// Extensions is a pattern for further top-level keys, which may hold anything.
	Extensions string `marker:",optional"`
}

// crdMarker changes a whole CRD once all its versions are in place.
type crdMarker interface {
	apply(*apiextensionsv1.CustomResourceDefinition) error
}

func (r *reader) applyOwnMarkers(definition *apiextensionsv1.CustomResourceDefinition, versions []crd.TypeIdent) {
	for _, name := range []string{conversionMarker, layoutMarker} {
		var applied crdMarker
		for _, ident := range versions {
			for _, value := range r.Types[ident].Markers[name] {
				position := r.originOf(ident).markerPosition(name)
				if applied != nil && !reflect.DeepEqual(applied, value) {
					r.report(position, "+%s differs from another on this kind: keep one, on any version", name)
				}
				applied = value.(crdMarker)
				if err := applied.apply(definition); err != nil {
					r.report(position, "+%s: %v", name, err)
				}
			}
		}
	}
}

// conversionWebhook names the Service that converts between a kind's versions.
type conversionWebhook struct {
	Service        string
	Namespace      string
	Path           string   `marker:",optional"`
	Port           int      `marker:",optional"`
	ReviewVersions []string `marker:",optional"`
}

func (m conversionWebhook) apply(definition *apiextensionsv1.CustomResourceDefinition) error {
	// The defaults are what a controller-runtime webhook serves.
	service := &apiextensionsv1.ServiceReference{Name: m.Service, Namespace: m.Namespace, Path: new("/convert")}
	webhook := &apiextensionsv1.WebhookConversion{
		ClientConfig:             &apiextensionsv1.WebhookClientConfig{Service: service},
		ConversionReviewVersions: []string{"v1"},
	}
	if m.Path != "" {
		service.Path = &m.Path
	}
	if m.Port < 0 || m.Port > 65535 {
		return errors.New("port must be between 1 and 65535")
	}
	if m.Port != 0 {
		service.Port = new(int32(m.Port))
	}
	if len(m.ReviewVersions) > 0 {
		webhook.ConversionReviewVersions = m.ReviewVersions
	}
	definition.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter, Webhook: webhook}
	return nil
}

// layout lets Go types take over a CRD that another tool wrote, without a difference in its text.
type layout struct {
	// VersionOrder replaces the order by name.
	VersionOrder []string `marker:",optional"`
	// OmitImplied leaves out what the server assumes anyway: the usual listKind,
	// and the apiVersion, kind and metadata properties.
	OmitImplied bool `marker:",optional"`
}

func (m layout) apply(definition *apiextensionsv1.CustomResourceDefinition) error {
	spec := &definition.Spec
	if len(m.VersionOrder) > 0 {
		var names []string
		for _, version := range spec.Versions {
			names = append(names, version.Name)
		}
		if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(m.VersionOrder))) {
			return errors.New("versionOrder must list each version once, and every version's package must be on the command line")
		}
		slices.SortFunc(spec.Versions, func(a, b apiextensionsv1.CustomResourceDefinitionVersion) int {
			return slices.Index(m.VersionOrder, a.Name) - slices.Index(m.VersionOrder, b.Name)
		})
	}
	if m.OmitImplied {
		spec.Names.ListKind = ""
		for _, version := range spec.Versions {
			root := version.Schema.OpenAPIV3Schema
			for _, name := range []string{"apiVersion", "kind", "metadata"} {
				if !slices.Contains(root.Required, name) {
					delete(root.Properties, name)
				}
			}
		}
	}
	return nil
}
