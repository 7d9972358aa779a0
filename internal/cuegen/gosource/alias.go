package gosource

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"wrought.dev/wrought/internal/cuegen/model"
)

// exposeAliases lets controller-tools read an alias such as type Tags = map[string]string. It looks
// through one alias and then needs a name, so each use of such an alias is put behind a second one.
func exposeAliases(roots []*loader.Package) {
	packages.Visit(rawPackages(roots), nil, func(pkg *packages.Package) {
		if pkg.TypesInfo == nil {
			return
		}
		for ident, object := range pkg.TypesInfo.Uses {
			alias, ok := object.Type().(*types.Alias)
			if !ok || alias.Obj() != object || object.Pkg() == nil || standsForName(alias) {
				continue
			}
			if _, isBasic := alias.Rhs().(*types.Basic); !isBasic {
				outer := types.NewTypeName(object.Pos(), object.Pkg(), object.Name(), nil)
				pkg.TypesInfo.Types[ident] = types.TypeAndValue{Type: types.NewAlias(outer, alias)}
			}
		}
	})
}

// standsForName reports whether the alias is only another name for a declared type.
func standsForName(alias *types.Alias) bool {
	target, ok := alias.Rhs().(interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	})
	return ok && target.Obj().Pkg() != nil && target.TypeArgs().Len() == 0
}

// idleAliasMarkers finds the markers that controller-tools passes over, as it goes straight to the type behind an alias.
func (r *reader) idleAliasMarkers(pkg *loader.Package) (warnings model.Findings) {
	for _, ident := range r.rootTypes(func(ident crd.TypeIdent) bool { return ident.Package == pkg }) {
		alias, ok := pkg.TypesInfo.TypeOf(r.Types[ident].RawSpec.Name).(*types.Alias)
		if !ok || !standsForName(alias) {
			continue
		}
		for _, line := range r.originOf(ident).ownMarkerLines() {
			if isOurs(line.text) && r.Collector.Lookup(line.text, markers.DescribesType) != nil {
				warnings = append(warnings, model.Finding{
					Position: line.position,
					Message:  fmt.Sprintf("+%s has no effect on an alias of a named type: remove the =, or move it to a field", markerName(line.text)),
				})
			}
		}
	}
	return warnings
}
