package agreement

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"
	cuejson "cuelang.org/go/encoding/json"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/cuegen"
)

// judge holds the three opinions on one version of one kind.
type judge struct {
	crd        *apiextensionsv1.CustomResourceDefinition
	version    apiextensionsv1.CustomResourceDefinitionVersion
	server     *oracle
	definition cue.Value
	jsonSchema *jsonschema.Schema

	// cueMayAccept is set when a rule that can refuse a new object was listed as untranslated.
	cueMayAccept bool
	// jsonSchemaMayAccept is set for a format that has a checksum.
	jsonSchemaMayAccept bool
	// roughJSONSchema is set where the documentation says that JSON Schema cannot follow the server.
	roughJSONSchema bool
}

// generate runs cuegen, and returns a judge for each version of each CRD that it wrote.
func generate(tb testing.TB, inputs ...string) (*cuegen.Output, []*judge) {
	tb.Helper()
	output, err := cuegen.Generate(tb.Context(), inputs, cuegen.Options{})
	must(tb, err)
	packages := map[string]cue.Value{}
	var judges []*judge
	for name, content := range output.Files {
		if path.Ext(name) == ".cue" {
			packages[path.Dir(name)] = compile(tb, name, content)
		}
	}
	for name, content := range output.Files {
		if path.Ext(name) != ".yaml" {
			continue
		}
		crd := &apiextensionsv1.CustomResourceDefinition{}
		must(tb, yaml.UnmarshalStrict(content, crd))
		for _, version := range crd.Spec.Versions {
			folder, kind := path.Join(crd.Spec.Group, version.Name), crd.Spec.Names.Kind
			judges = append(judges, &judge{
				crd: crd, version: version, server: newOracle(tb, crd, version),
				definition: packages["cue/"+folder].LookupPath(cue.MakePath(cue.Def(kind))),
				jsonSchema: compileJSONSchema(tb, output.Files["jsonschema/"+folder+"/"+strings.ToLower(kind)+".json"]),
			})
		}
	}
	return output, judges
}

// compile also demands what cue fmt --check and a bare cue vet do.
func compile(tb testing.TB, name string, source []byte) cue.Value {
	tb.Helper()
	if formatted, err := format.Source(source); err != nil || !bytes.Equal(formatted, source) {
		tb.Errorf("cue fmt would change %s: %v\n%s", name, err, cmp.Diff(string(source), string(formatted)))
	}
	value := cuecontext.New().CompileBytes(source, cue.Filename(name))
	if err := errors.Join(value.Err(), value.Validate(cue.Definitions(true), cue.Hidden(true))); err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	return value
}

func compileJSONSchema(tb testing.TB, text []byte) *jsonschema.Schema {
	tb.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	must(tb, err)
	compiler := jsonschema.NewCompiler()
	must(tb, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	must(tb, err)
	return schema
}

type opinions struct {
	server          verdict
	cue, jsonSchema error
}

// compare fails the test where CUE or JSON Schema disagrees with the server.
func (j *judge) compare(tb testing.TB, object any) opinions {
	tb.Helper()
	text, err := json.Marshal(object)
	must(tb, err)
	o := opinions{server: j.server.create(text)}

	data, err := cuejson.Extract("object.json", text)
	must(tb, err)
	unified := cuecontext.New().BuildExpr(data).Unify(j.definition)
	if err := unified.Validate(cue.Concrete(true)); err != nil {
		o.cue = fmt.Errorf("%.1500s", cueerrors.Details(err, nil))
	}
	instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	must(tb, err)
	o.jsonSchema = j.jsonSchema.Validate(instance)

	switch accepted := o.server.err == nil; {
	case accepted && o.cue != nil:
		tb.Errorf("CUE refuses what the server takes: %s\n%v", text, o.cue)
	case !accepted && o.cue == nil && (!j.cueMayAccept || o.server.shapeIsWrong):
		tb.Errorf("CUE takes what the server refuses: %s\n%v", text, o.server.err)
	case accepted:
		// Whatever cue export adds must be what the server would have added.
		exported, err := unified.MarshalJSON()
		must(tb, err)
		if diff := cmp.Diff(o.server.stored, j.server.create(exported).stored); diff != "" {
			tb.Errorf("CUE's defaults change what is stored for %s:\n%s", text, diff)
		}
	}
	switch {
	case j.roughJSONSchema:
	case o.server.err == nil && o.jsonSchema != nil:
		tb.Errorf("JSON Schema refuses what the server takes: %s\n%v", text, o.jsonSchema)
	case o.server.shapeIsWrong && o.jsonSchema == nil && !j.jsonSchemaMayAccept:
		tb.Errorf("JSON Schema takes what the server refuses: %s\n%v", text, o.server.err)
	}
	return o
}

// envelope returns the least that any object of the kind needs.
func (j *judge) envelope() map[string]any {
	return map[string]any{
		"apiVersion": j.crd.Spec.Group + "/" + j.version.Name,
		"kind":       j.crd.Spec.Names.Kind,
		"metadata":   map[string]any{"name": "a"},
	}
}
