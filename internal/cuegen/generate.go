package cuegen

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"wrought.dev/wrought/internal/cuegen/crdout"
	"wrought.dev/wrought/internal/cuegen/cuedef"
	"wrought.dev/wrought/internal/cuegen/jsonschemaout"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/cuegen/outdir"
	"wrought.dev/wrought/internal/cuegen/reference"
	"wrought.dev/wrought/internal/cuegen/servercheck"
)

// Output is everything that a run produces.
type Output struct {
	Files outdir.Files
	// Notes lists the rules that only the server can check, markers that have no effect, and files with no CRD.
	Notes model.Findings

	lock sync.Mutex
}

// Generate reads Go packages or CRD files, and renders every output in memory.
func Generate(ctx context.Context, inputs []string, options Options) (*Output, error) {
	source, err := readSource(inputs, options)
	if err != nil {
		return nil, err
	}
	checked := servercheck.Start(ctx, source)
	output := &Output{Files: outdir.Files{}, Notes: source.Warnings}
	var jobs errgroup.Group
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	for _, resource := range source.Resources {
		jobs.Go(func() error { return output.addCRD(resource) })
	}
	packages := model.Build(source)
	if err := checked(); err != nil {
		_ = jobs.Wait() // the server's refusal explains any failure of theirs
		return nil, err
	}
	for _, pkg := range packages {
		jobs.Go(func() error { return output.addDefinitions(pkg) })
		jobs.Go(func() error { return output.addDescriptions(pkg) })
	}
	if err := jobs.Wait(); err != nil {
		return nil, err
	}
	output.Notes = output.Notes.Sorted()
	return output, nil
}

func (o *Output) add(content []byte, elements ...string) error {
	o.lock.Lock()
	defer o.lock.Unlock()
	name := path.Join(elements...)
	if _, taken := o.Files[name]; taken {
		return fmt.Errorf("two types would both be written to %s: rename one", name)
	}
	o.Files[name] = content
	return nil
}

func (o *Output) addCRD(resource model.Resource) error {
	manifest, err := crdout.NewManifest(resource.CRD)
	if err != nil {
		return err
	}
	name := resource.CRD.Spec.Group + "_" + resource.CRD.Spec.Names.Plural
	asYAML, yamlErr := manifest.YAML()
	asCUE, cueErr := manifest.CUE()
	// CUE would leave out a file named for the plural "test" or "tool" without the suffix.
	return errors.Join(yamlErr, cueErr, o.add(asYAML, outdir.CRD, name+".yaml"), o.add(asCUE, outdir.CRD, name+"_gen.cue"))
}

func (o *Output) addDefinitions(pkg *model.Package) error {
	source, skipped, err := cuedef.File(pkg)
	if err != nil {
		return err
	}
	o.lock.Lock()
	for _, skip := range skipped {
		o.Notes = append(o.Notes, model.Finding{
			Position: skip.Rule.Origin.RulePosition(skip.Rule.Rule),
			Message:  fmt.Sprintf("only the server checks this rule, because %s: %s", skip.Reason, strings.Join(strings.Fields(skip.Rule.Rule), " ")),
		})
	}
	o.lock.Unlock()
	return o.add(source, outdir.CUE, pkg.Group, pkg.Version, "types_gen.cue")
}

func (o *Output) addDescriptions(pkg *model.Package) error {
	for _, root := range pkg.Roots {
		schema, err := jsonschemaout.File(root)
		if err != nil {
			return err
		}
		if err := o.add(schema, outdir.JSONSchema, pkg.Group, pkg.Version, strings.ToLower(root.Name)+".json"); err != nil {
			return err
		}
	}
	return o.add(reference.File(pkg), outdir.Reference, pkg.Group+"_"+pkg.Version+".md")
}
