package gosource

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"
	"unicode"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"wrought.dev/wrought/internal/cuegen/model"
)

// origin is a Go type expression, with the declaration whose markers apply to it.
type origin struct {
	reader *reader
	pkg    *loader.Package
	expr   ast.Expr
	// declaration is the field or type that holds expr.
	declaration ast.Node
	doc         *ast.CommentGroup
	// info is set when expr is the whole of a type declaration.
	info *markers.TypeInfo
}

func (r *reader) originOf(ident crd.TypeIdent) origin {
	info := r.Types[ident]
	o := origin{reader: r, pkg: ident.Package, expr: info.RawSpec.Type, declaration: info.RawSpec, doc: info.RawSpec.Doc, info: info}
	if o.doc == nil {
		o.doc = info.RawDecl.Doc
	}
	return o
}

func (o origin) at(expr ast.Expr) origin {
	o.expr, o.info = expr, nil
	return o
}

func (o origin) withoutPointers() ast.Expr {
	expr := o.expr
	for star, ok := expr.(*ast.StarExpr); ok; star, ok = expr.(*ast.StarExpr) {
		expr = star.X
	}
	return expr
}

// typeName resolves an expression that names a type.
func (o origin) typeName() (crd.TypeIdent, bool) {
	named, ok := o.pkg.TypesInfo.TypeOf(o.withoutPointers()).(interface{ Obj() *types.TypeName })
	if !ok || named.Obj().Pkg() == nil {
		return crd.TypeIdent{}, false
	}
	ident := identIn(o.pkg, named.Obj().Pkg().Path(), named.Obj().Name())
	return ident, ident.Package != nil
}

// identIn resolves a type that pkg declares or imports.
func identIn(pkg *loader.Package, path, name string) crd.TypeIdent {
	if path != "" && path != pkg.PkgPath {
		pkg = pkg.Imports()[path]
	}
	return crd.TypeIdent{Package: pkg, Name: name}
}

// declared steps from the name of a type to its declaration.
func (o origin) declared() (origin, bool) {
	if ident, ok := o.typeName(); ok && o.reader.Types[ident] != nil {
		return o.reader.originOf(ident), true
	}
	return o, false
}

// underlying follows names to the struct, slice or map that they stand for.
func (o origin) underlying() origin {
	for more := true; more; {
		o, more = o.declared()
	}
	return o
}

// members calls visit for each field of a struct. An inlined field has no name, and its own fields follow it.
func (o origin) members(visit func(name string, field origin)) {
	o = o.underlying()
	if o.info == nil {
		return
	}
	for _, info := range o.info.Fields {
		tag, ok := info.Tag.Lookup("json")
		if !ok || tag == "-" {
			continue
		}
		field := origin{reader: o.reader, pkg: o.pkg, expr: info.RawField.Type, declaration: info.RawField, doc: info.RawField.Doc}
		if name, options, _ := strings.Cut(tag, ","); name != "" && !strings.Contains(options, "inline") {
			visit(name, field)
			continue
		}
		visit("", field)
		field.members(visit)
	}
}

func (o origin) FieldOrder() (names []string) {
	o.members(func(name string, _ origin) { names = append(names, name) })
	return names
}

func (o origin) Field(name string) model.Origin {
	found := o.at(nil) // a type with a fixed schema, such as ObjectMeta, can have fields that Go lacks
	o.members(func(fieldName string, field origin) {
		if fieldName == name && found.expr == nil {
			found = field
		}
	})
	return found
}

func (o origin) Element() model.Origin {
	o = o.underlying()
	switch expr := o.withoutPointers().(type) {
	case *ast.ArrayType:
		return o.at(expr.Elt)
	case *ast.MapType:
		return o.at(expr.Value)
	}
	return o.at(nil)
}

func (o origin) Key() *model.Named {
	o = o.underlying()
	if expr, ok := o.withoutPointers().(*ast.MapType); ok {
		if key := o.at(expr.Key).Named(nil); key != nil && key.Props.Type == "string" {
			return key
		}
	}
	return nil
}

func (o origin) Named(place *model.Props) *model.Named {
	ident, ok := o.typeName()
	if !ok {
		return nil
	}
	declared, ok := o.declared()
	if !ok {
		declared = o.at(nil) // controller-tools has a fixed schema for it, and never reads its package
	}
	name := exported(ident.Name)
	return &model.Named{
		ID:       ident.String(),
		Names:    []string{name, qualifier(ident.Package.PkgPath) + name},
		Imported: ident.Package != o.pkg || !o.reader.isRoot(o.pkg),
		Props:    o.reader.schemaOf(ident, place),
		Origin:   declared,
	}
}

var (
	versionElement = regexp.MustCompile(`^v\d`)
	notAWord       = regexp.MustCompile(`[^a-zA-Z0-9]`)
)

// qualifier turns k8s.io/api/core/v1 into CoreV1.
func qualifier(pkgPath string) string {
	elements := strings.Split(pkgPath, "/")
	name := exported(elements[len(elements)-1])
	if len(elements) > 1 && versionElement.MatchString(elements[len(elements)-1]) {
		name = exported(elements[len(elements)-2]) + name
	}
	return strings.TrimLeftFunc(notAWord.ReplaceAllString(name, ""), unicode.IsDigit)
}

func exported(name string) string {
	runes := []rune(name)
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}
