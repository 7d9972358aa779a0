package gosource

import (
	"fmt"
	"go/build"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"wrought.dev/wrought/internal/cuegen/model"
)

func load(patterns []string) ([]*loader.Package, error) {
	for _, pattern := range patterns {
		if dir := strings.TrimSuffix(pattern, "..."); isPath(pattern) && !strings.Contains(dir, "...") && !isDir(dir) {
			return nil, fmt.Errorf("%s: no such directory or file", pattern)
		}
	}
	// Without cgo, the files to compile are the Go files, and asking the go command
	// to work them out would double its time. Collecting garbage would add a fifth.
	config := &packages.Config{Env: append(os.Environ(), "CGO_ENABLED=0", "GOGC=800"), BuildFlags: []string{"-compiled=false"}}
	queries := patterns
	if dirs, module := dirsOfOneModule(patterns); module != "" {
		// controller-tools would run the go command once for each directory.
		config.Dir, queries = module, nil
		for _, dir := range dirs {
			queries = append(queries, "pattern="+dir)
		}
	}
	roots, err := loader.LoadRootsWithConfig(config, queries...)
	if err != nil {
		return nil, err
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("%s: no Go packages found", strings.Join(patterns, " "))
	}
	packages.Visit(rawPackages(roots), nil, func(pkg *packages.Package) {
		if strings.HasPrefix(pkg.PkgPath, "k8s.io/") {
			pkg.CompiledGoFiles = slices.DeleteFunc(slices.Clone(pkg.CompiledGoFiles), declaresNoAPIType)
		}
	})
	return roots, nil
}

// dirsOfOneModule returns no module unless every pattern is a directory in the same one.
func dirsOfOneModule(patterns []string) (dirs []string, module string) {
	for _, pattern := range patterns {
		dir, err := filepath.Abs(pattern)
		if err != nil || !isPath(pattern) || !isDir(dir) {
			return nil, ""
		}
		root := dir
		for root != filepath.Dir(root) && !holdsGoMod(root) {
			root = filepath.Dir(root)
		}
		if module != "" && root != module {
			return nil, ""
		}
		dirs, module = append(dirs, dir), root
	}
	return dirs, module
}

// IsPackageDir reports whether a directory holds Go files, and is spelt as the go command wants it.
func IsPackageDir(dir string) bool {
	entries, _ := os.ReadDir(dir) // whoever reads the directory reports the error
	return isPath(dir) && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}

func isPath(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func holdsGoMod(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// declaresNoAPIType spots the generated methods that are half the bytes of a Kubernetes API package.
func declaresNoAPIType(path string) bool {
	name := filepath.Base(path)
	return name == "generated.pb.go" || name == "types_swagger_doc_generated.go" || strings.HasPrefix(name, "zz_generated.")
}

func rawPackages(roots []*loader.Package) []*packages.Package {
	raw := make([]*packages.Package, len(roots))
	for i, root := range roots {
		raw[i] = root.Package
	}
	return raw
}

var errorPosition = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?$`)

// loadErrors leaves out type errors, because only the declarations that matter are type-checked.
func loadErrors(roots []*loader.Package) (findings model.Findings) {
	packages.Visit(rawPackages(roots), nil, func(pkg *packages.Package) {
		for _, err := range pkg.Errors {
			// A dependency that needs cgo has no files here, and is missed only if a field uses it.
			needsCgo := len(pkg.GoFiles) == 0 && len(pkg.IgnoredFiles) > 0 && !slices.Contains(rawPackages(roots), pkg)
			if err.Kind == packages.TypeError || needsCgo {
				continue
			}
			finding := model.Finding{Position: model.Position{File: pkg.ID}, Message: err.Msg}
			if match := errorPosition.FindStringSubmatch(err.Pos); match != nil {
				line, _ := strconv.Atoi(match[2]) // the pattern allows only digits
				finding.Position = model.Position{File: relative(match[1]), Line: line}
			}
			switch {
			case strings.HasSuffix(err.Msg, "has no storage version"):
				finding.Message += ": mark one version's type +kubebuilder:storageversion"
			case strings.HasPrefix(err.Msg, "unsupported AST kind *ast.Index"):
				finding.Message = "a generic type has no schema: declare a type of its own, with the type arguments written out"
			case strings.HasPrefix(err.Msg, "map keys must be strings"):
				finding.Message += ": use string, or a type declared as type Key string, with no ="
			}
			findings = append(findings, finding)
		}
	})
	return findings
}

func positionOf(pkg *loader.Package, pos token.Pos) model.Position {
	position := pkg.Fset.Position(pos)
	return model.Position{File: relative(position.Filename), Line: position.Line}
}

// relative shortens a path below the working directory, as the go command does.
func relative(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if short, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(short) {
			return short
		}
	}
	return path
}
