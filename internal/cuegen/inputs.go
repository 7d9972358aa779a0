package cuegen

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/crdfile"
	"wrought.dev/wrought/internal/cuegen/gosource"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/document"
)

func readSource(inputs []string, options Options) (*model.Source, error) {
	if isGo, err := arePackages(inputs); err != nil {
		return nil, err
	} else if isGo {
		return gosource.Read(inputs, options.Options)
	}
	files, err := crdfile.Open(inputs, options.Stdin, options.Dir)
	if err != nil {
		return nil, err
	}
	source, err := crdfile.Read(files)
	if err == nil && len(source.Resources) == 0 {
		return nil, noCRD(inputs)
	}
	return source, err
}

func arePackages(inputs []string) (bool, error) {
	if !slices.ContainsFunc(inputs, holdsCRDs) {
		return true, nil
	}
	if i := slices.IndexFunc(inputs, func(input string) bool { return !holdsCRDs(input) }); i >= 0 {
		return false, fmt.Errorf("give either Go packages or CRD files, not both: %s is taken for a Go package", inputs[i])
	}
	return false, nil
}

func holdsCRDs(input string) bool {
	info, err := os.Stat(input)
	if err != nil {
		return input == document.Stdin || crdfile.HasExtension(input)
	}
	if info.IsDir() {
		return !gosource.IsPackageDir(input)
	}
	return !strings.HasSuffix(input, ".go")
}

func noCRD(inputs []string) error {
	message := strings.Join(inputs, " ") + ": holds no CustomResourceDefinition"
	if info, err := os.Stat(inputs[0]); err == nil && info.IsDir() {
		message += " in a .yaml, .yml or .json file; Go packages are written as ./api or ./api/..."
	}
	return errors.New(message)
}
