package gosource

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"wrought.dev/wrought/internal/cuegen/model"
)

// markerFor gives part of the marker's name for the CRD fields whose own name is not in it.
var markerFor = map[string]string{
	"type":                           "validation:Type",
	"x-kubernetes-list-type":         "listType",
	"x-kubernetes-list-map-keys":     "listType",
	"x-kubernetes-map-type":          "Type",
	"x-kubernetes-embedded-resource": "EmbeddedResource",
	"additionalPrinterColumns":       "printcolumn",
	"selectableFields":               "selectablefield",
	"subresources":                   "subresource:scale",
	"deprecationWarning":             "deprecatedversion",
	"conversion":                     conversionMarker,
	"names":                          "kubebuilder:resource",
	"scope":                          "kubebuilder:resource",
	"annotations":                    "kubebuilder:metadata",
	"labels":                         "kubebuilder:metadata",
}

type markerLine struct {
	text     string
	position model.Position
}

// markerLines lists the markers that shape the schema at o: its own, its type's, and those of inlined structs.
func (o origin) markerLines() []markerLine {
	var lines []markerLine
	addChain := func(o origin) {
		for more := true; more; o, more = o.declared() {
			lines = append(lines, o.ownMarkerLines()...)
		}
	}
	addChain(o)
	o.members(func(name string, field origin) {
		if name == "" {
			addChain(field)
		}
	})
	return lines
}

// ownMarkerLines reads the doc comment, and the comment block one blank line above it.
func (o origin) ownMarkerLines() (lines []markerLine) {
	start := o.declaration.Pos()
	if o.doc != nil {
		start = o.doc.Pos()
	}
	top := positionOf(o.pkg, start).Line
	for _, file := range o.pkg.Syntax {
		if start < file.FileStart || start > file.FileEnd {
			continue
		}
		for _, group := range file.Comments {
			if group == o.doc || positionOf(o.pkg, group.End()).Line == top-2 {
				lines = append(lines, o.linesOf(group)...)
			}
		}
	}
	return lines
}

func (o origin) linesOf(group *ast.CommentGroup) (lines []markerLine) {
	for _, comment := range group.List {
		if text, ok := markerText(comment); ok {
			lines = append(lines, markerLine{text, positionOf(o.pkg, comment.Pos())})
		}
	}
	return lines
}

func (o origin) markersNamed(part string) []markerLine {
	return slices.DeleteFunc(o.markerLines(), func(line markerLine) bool {
		return !strings.Contains(strings.ToLower(markerName(line.text)), strings.ToLower(part))
	})
}

// markerPosition finds the first marker whose name holds part, or else the declaration.
func (o origin) markerPosition(part string) model.Position {
	if lines := o.markersNamed(part); part != "" && len(lines) > 0 {
		return lines[0].position
	}
	return positionOf(o.pkg, o.declaration.Pos())
}

func (o origin) Position(keyword string) model.Position {
	if part, ok := markerFor[keyword]; ok {
		return o.markerPosition(part)
	}
	return o.markerPosition(keyword)
}

func (o origin) RulePosition(rule string) model.Position {
	for _, line := range o.markerLines() {
		if o.reader.makesRule(line.text, rule) {
			return line.position
		}
	}
	return o.markerPosition("immutable")
}

// makesRule tries the marker on an empty schema, because the OneOf markers make rules too.
func (r *reader) makesRule(text, rule string) bool {
	definition := r.Collector.Lookup(text, markers.DescribesType)
	if definition == nil || !strings.Contains(definition.Name, "XValidation") && !strings.Contains(definition.Name, "Of") {
		return false
	}
	value, _ := definition.Parse(text) // Read has refused any marker that does not parse
	marker, ok := value.(crd.SchemaMarker)
	var probe model.Props
	return ok && marker.ApplyToSchema(&crdmarkers.SchemaContext{}, &probe) == nil &&
		slices.ContainsFunc(probe.XValidations, func(made apiextensionsv1.ValidationRule) bool { return made.Rule == rule })
}

// locateInCRD finds the marker behind a path such as spec.versions.0.additionalPrinterColumns.2.type.
func (r *reader) locateInCRD(definition *apiextensionsv1.CustomResourceDefinition, versions []crd.TypeIdent, path []string) model.Position {
	index := func(i int) int {
		if i >= len(path) {
			return -1
		}
		n, err := strconv.Atoi(path[i])
		if err != nil {
			return -1
		}
		return n
	}
	if i := index(2); i >= 0 && path[1] == "versions" {
		versions = slices.SortedStableFunc(slices.Values(versions), func(a, _ crd.TypeIdent) int {
			if r.GroupVersions[a.Package].Version == definition.Spec.Versions[i].Name {
				return -1
			}
			return 0
		})
	}
	for i, element := range path {
		part, ok := markerFor[element]
		if !ok {
			continue
		}
		for _, ident := range versions {
			if lines := r.originOf(ident).markersNamed(part); len(lines) > 0 {
				return lines[min(max(index(i+1), 0), len(lines)-1)].position
			}
		}
	}
	return r.originOf(versions[0]).markerPosition("")
}
