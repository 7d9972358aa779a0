package agreement

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/environment"
)

// oracle takes a new object through the steps of the server's create handler,
// with strict field validation as kubectl asks for it.
type oracle struct {
	namespaced bool
	structural *schema.Structural
	openAPI    validation.SchemaValidator
	strategy   interface {
		Validate(context.Context, runtime.Object) field.ErrorList
	}
}

func newOracle(tb testing.TB, crd *apiextensionsv1.CustomResourceDefinition, version apiextensionsv1.CustomResourceDefinitionVersion) *oracle {
	tb.Helper()
	var props apiextensions.JSONSchemaProps
	must(tb, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil))
	o := &oracle{namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped}
	var err error
	o.structural, err = schema.NewStructural(&props)
	must(tb, err)
	o.openAPI, _, err = validation.NewSchemaValidatorForVersion(&props, environment.DefaultCompatibilityVersion())
	must(tb, err)
	var scale *apiextensions.CustomResourceSubresourceScale
	if version.Subresources != nil && version.Subresources.Scale != nil {
		// The status half of scale is left out, because a server drops the status of a new object.
		scale = &apiextensions.CustomResourceSubresourceScale{SpecReplicasPath: version.Subresources.Scale.SpecReplicasPath, StatusReplicasPath: ".status.unused"}
	}
	kind := runtimeschema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
	o.strategy = customresource.NewStrategy(nil, o.namespaced, kind, o.openAPI, nil, o.structural, nil, scale, nil)
	return o
}

type verdict struct {
	// err is nil when the server would store the object.
	err error
	// shapeIsWrong is set when the fields or the OpenAPI keywords alone refuse the object.
	shapeIsWrong bool
	stored       map[string]any
}

func (o *oracle) create(text []byte) verdict {
	u := &unstructured.Unstructured{}
	if err := json.Unmarshal(text, &u.Object); err != nil {
		return verdict{err: err, shapeIsWrong: true}
	}
	if err := o.decode(u); err != nil {
		return verdict{err: err, shapeIsWrong: true}
	}
	defaulting.Default(u.Object, o.structural)
	if u.GetName() == "" && u.GetGenerateName() != "" {
		u.SetName(fmt.Sprintf("%.58sxxxxx", u.GetGenerateName()))
	}
	if !o.namespaced {
		u.SetNamespace("")
	} else if u.GetNamespace() == "" {
		u.SetNamespace("default")
	}
	u.SetGeneration(1)

	v := verdict{stored: u.Object}
	if refusals := o.strategy.Validate(context.Background(), u); len(refusals) > 0 {
		v.err = refusals.ToAggregate()
		v.shapeIsWrong = len(validation.ValidateCustomResource(nil, u.Object, o.openAPI)) > 0
	}
	return v
}

func (o *oracle) decode(u *unstructured.Unstructured) error {
	meta, hasMeta, unknown, err := objectmeta.GetObjectMetaWithOptions(u.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return err
	}
	unknown = append(unknown, pruning.PruneWithOptions(u.Object, o.structural, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(u.Object, o.structural)
	refusal, unknownInEmbedded := objectmeta.CoerceWithOptions(nil, u.Object, o.structural, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if refusal != nil {
		return refusal
	}
	if unknown = append(unknown, unknownInEmbedded...); len(unknown) > 0 {
		return fmt.Errorf("unknown fields %v", unknown)
	}
	if !hasMeta {
		return errors.New("no metadata")
	}
	return objectmeta.SetObjectMeta(u.Object, meta)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
