// Package cuedef writes a package's types as closed CUE definitions.
package cuedef

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"

	"wrought.dev/wrought/internal/cuegen/cuerule"
	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// File returns the source of one CUE package, and the rules that it keeps only as comments.
func File(pkg *model.Package) ([]byte, []cuerule.Skipped, error) {
	w := &writer{}
	var body strings.Builder
	for _, t := range pkg.Types {
		fmt.Fprintf(&body, "%s#%s: %s\n\n", cuetext.Comment(t.Schema.Doc), t.Name, w.unnamed(t.Schema))
	}
	if w.err != nil {
		return nil, nil, w.err
	}
	uses := &uses{imports: map[string]bool{}, helpers: map[string]string{}}
	var experiments string
	if w.aliased {
		// CUE 0.18 refuses the older spelling of an alias, and 0.17 needs this for the newer.
		experiments = "@experiment(aliasv2)\n\n"
	}
	if err := uses.scan(experiments + body.String()); err != nil {
		return nil, nil, err
	}

	var file strings.Builder
	fmt.Fprintf(&file, "// %s\n\n%s// Package %[3]s holds the definitions of %[4]s/%[5]s.\npackage %[3]s\n\n",
		model.Notice, experiments, strings.ReplaceAll(pkg.Version, "-", "_"), pkg.Group, pkg.Version)
	if len(uses.imports) > 0 {
		fmt.Fprintf(&file, "import (\n\"%s\"\n)\n\n", strings.Join(slices.Sorted(maps.Keys(uses.imports)), "\"\n\""))
	}
	file.WriteString(body.String())
	for _, name := range slices.Sorted(maps.Keys(uses.helpers)) {
		file.WriteString(uses.helpers[name] + "\n\n")
	}
	source, err := format.Source([]byte(file.String()))
	if err != nil {
		return nil, nil, fmt.Errorf("formatting the CUE for %s/%s: %w", pkg.Group, pkg.Version, err)
	}
	return source, w.skipped, nil
}

// uses collects what definitions need from outside themselves.
type uses struct {
	imports map[string]bool
	helpers map[string]string
}

func (u *uses) scan(declarations string) error {
	file, err := parser.ParseFile("definitions", declarations)
	if err != nil {
		return fmt.Errorf("cuegen wrote CUE that does not parse: %w", err)
	}
	var pending []string
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			// No field or variable is ever declared under a package's name.
			if x, ok := node.X.(*ast.Ident); ok && cuetext.Packages[x.Name] != "" {
				u.imports[cuetext.Packages[x.Name]] = true
			}
		case *ast.Ident:
			if strings.HasPrefix(node.Name, "_#") && u.helpers[node.Name] == "" {
				u.helpers[node.Name] = cuetext.Helper(node.Name)
				pending = append(pending, u.helpers[node.Name])
			}
		}
		return true
	}, nil)
	if len(pending) == 0 {
		return nil
	}
	return u.scan(strings.Join(pending, "\n"))
}
