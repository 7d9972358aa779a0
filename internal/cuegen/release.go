package cuegen

import (
	"context"
	"io"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"wrought.dev/wrought/internal/cuegen/compat"
	"wrought.dev/wrought/internal/cuegen/crdfile"
	"wrought.dev/wrought/internal/cuegen/gosource"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/cuegen/servercheck"
)

// readOld asks less than a server would, since an older server may have taken the CRDs.
func readOld(paths []string, stdin io.Reader, messages io.Writer) (compat.API, error) {
	api, err := readRelease(paths, stdin, messages)
	if err != nil {
		return api, err
	}
	findings := servercheck.Duplicates(api.Resources)
	for _, resource := range api.Resources {
		versions := resource.CRD.Spec.Versions
		if len(versions) == 0 || slices.ContainsFunc(versions, lacksSchema) {
			findings = append(findings, model.Finding{Position: resource.Locate(nil), Message: "not a whole CRD: it needs versions, each with a schema"})
		}
	}
	return api, findings.Err()
}

func lacksSchema(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
	return version.Schema == nil || version.Schema.OpenAPIV3Schema == nil
}

func readNew(ctx context.Context, inputs []string, options Options, messages io.Writer) (api compat.API, err error) {
	isGo, err := arePackages(inputs)
	if err != nil {
		return api, err
	}
	if !isGo {
		if api, err = readRelease(inputs, options.Stdin, messages, options.Dir); err != nil {
			return api, err
		}
		return api, servercheck.Start(ctx, &model.Source{Resources: api.Resources})()
	}
	source, err := gosource.Read(inputs, options.Options)
	if err != nil {
		return api, err
	}
	printEach(messages, source.Warnings.Sorted())
	if err := servercheck.Start(ctx, source)(); err != nil {
		return api, err
	}
	documents, err := compat.DocumentsOf(source)
	return compat.API{Resources: source.Resources, Documents: documents}, err
}

// readRelease reads CRD files, and the JSON Schemas of documents in an output directory.
func readRelease(paths []string, stdin io.Reader, messages io.Writer, skip ...string) (api compat.API, err error) {
	files, err := crdfile.Open(paths, stdin, skip...)
	if err != nil {
		return api, err
	}
	jsonSchemas := map[string]crdfile.File{}
	source, err := crdfile.Read(slices.DeleteFunc(files, func(file crdfile.File) bool {
		name, isJSONSchema := compat.NameOfJSONSchema(file.Path, file.Text)
		if isJSONSchema {
			jsonSchemas[name] = file
		}
		return isJSONSchema
	}))
	if err != nil {
		return api, err
	}
	api.Resources = source.Resources
	for _, resource := range source.Resources {
		for _, version := range resource.CRD.Spec.Versions {
			delete(jsonSchemas, compat.DocumentName(resource.CRD.Spec.Group, version.Name, resource.CRD.Spec.Names.Kind))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(jsonSchemas)) {
		read, err := compat.ReadDocument(name, jsonSchemas[name].Path, jsonSchemas[name].Text)
		if err != nil {
			return api, err
		}
		api.Documents = append(api.Documents, read)
	}
	if len(api.Resources)+len(api.Documents) == 0 {
		return api, noCRD(paths)
	}
	printEach(messages, source.Warnings)
	return api, nil
}
