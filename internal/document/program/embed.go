package program

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/load"

	"wrought.dev/wrought/internal/document"
)

// ModuleDir marks the root of a CUE module.
const ModuleDir = "cue.mod"

var embedAttribute = regexp.MustCompile(`^@embed\(.*\b(?:file|glob)\s*=\s*"?([^",)]+)`)

// build compiles the file on its own. One that embeds others goes through
// CUE's loader, which gives it the files beside it.
func build(file string, text []byte, syntax *ast.File) (program cue.Value, embeds []string, err error) {
	if !slices.ContainsFunc(syntax.Decls, isExtern) {
		program = cuecontext.New().BuildFile(syntax)
		return program, embeds, program.Err()
	}
	path, err := filepath.Abs(file)
	if err != nil {
		return cue.Value{}, nil, err
	}
	dir := filepath.Dir(path)
	ast.Walk(syntax, nil, func(node ast.Node) {
		if attribute, ok := node.(*ast.Attribute); ok {
			if match := embedAttribute.FindStringSubmatch(attribute.Text); match != nil {
				files, _ := filepath.Glob(filepath.Join(filepath.Dir(file), match[1])) // CUE reports a bad pattern
				embeds = append(embeds, files...)
			}
		}
	})
	instance := load.Instances([]string{filepath.Base(path)}, &load.Config{
		Dir:     dir,
		Overlay: map[string]load.Source{path: load.FromString(document.CUESource(text))},
		// Reading values never asks a registry.
		SkipImports: true,
	})[0]
	if instance.Err != nil {
		return cue.Value{}, embeds, instance.Err
	}
	// The loader puts a lone file in no module. Embedding needs one, of any name.
	if root := moduleRoot(dir); root != "" {
		instance.Root, instance.Module = root, "values"
	}
	program = cuecontext.New().BuildInstance(instance)
	return program, embeds, program.Err()
}

func moduleRoot(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, ModuleDir, "module.cue")); err == nil {
		return dir
	}
	if parent := filepath.Dir(dir); parent != dir {
		return moduleRoot(parent)
	}
	return ""
}

func isExtern(decl ast.Decl) bool {
	attribute, ok := decl.(*ast.Attribute)
	return ok && attribute.Name() == "extern"
}
