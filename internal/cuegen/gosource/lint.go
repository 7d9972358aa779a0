package gosource

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"wrought.dev/wrought/internal/cuegen/model"
)

// otherGenerators lists the kubebuilder markers that are not about CRDs.
var otherGenerators = []string{
	"kubebuilder:object:", "kubebuilder:rbac", "kubebuilder:webhook", "kubebuilder:ac:",
	"kubebuilder:scaffold", "kubebuilder:docs-gen",
}

var targets = []markers.TargetType{markers.DescribesPackage, markers.DescribesType, markers.DescribesField}

// lintMarkers finds the markers that controller-tools would pass over in silence.
// A misspelt one is a mistake. One in the wrong place is only a warning, since
// published APIs are full of harmless ones.
func lintMarkers(pkg *loader.Package, registry *markers.Registry) (mistakes, warnings model.Findings) {
	for _, file := range pkg.Syntax {
		places := markerPlaces(file)
		for _, group := range file.Comments {
			for _, comment := range group.List {
				text, ok := markerText(comment)
				if !ok {
					continue
				}
				finding := func(message string) model.Finding {
					return model.Finding{Position: positionOf(pkg, comment.Pos()), Message: message}
				}
				valid := slices.DeleteFunc(slices.Clone(targets), func(t markers.TargetType) bool { return registry.Lookup(text, t) == nil })
				if len(valid) == 0 {
					if message := misspelling(text, registry); message != "" {
						mistakes = append(mistakes, finding(message))
					}
				} else if place, known := places[group]; known && !slices.Contains(valid, place) && isOurs(text) {
					warnings = append(warnings, finding(fmt.Sprintf("+%s has no effect on a %s: move it to a %s", markerName(text), place, valid[len(valid)-1])))
				}
			}
		}
	}
	return mistakes, warnings
}

func markerText(comment *ast.Comment) (string, bool) {
	text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
	return text, strings.HasPrefix(text, "+")
}

func markerName(text string) string {
	name, _, _ := strings.Cut(text[1:], "=")
	return name
}

func isOurs(text string) bool {
	return strings.HasPrefix(text, "+kubebuilder:") || strings.HasPrefix(text, "+cuegen:")
}

func markerPlaces(file *ast.File) map[*ast.CommentGroup]markers.TargetType {
	places := map[*ast.CommentGroup]markers.TargetType{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.GenDecl:
			if len(node.Specs) == 1 {
				if _, isType := node.Specs[0].(*ast.TypeSpec); isType {
					places[node.Doc] = markers.DescribesType
				}
			}
		case *ast.TypeSpec:
			places[node.Doc] = markers.DescribesType
		case *ast.Field:
			places[node.Doc] = markers.DescribesField
		}
		return true
	})
	return places
}

// misspelling explains an unknown marker, or returns "" when it belongs to some other tool.
func misspelling(text string, registry *markers.Registry) string {
	name := markerName(text)
	if slices.ContainsFunc(otherGenerators, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return ""
	}
	// The name may end in the marker's first argument.
	spellings := []string{name}
	if i := strings.LastIndex(name, ":"); i > 0 {
		spellings = append(spellings, name[:i])
	}
	nearest, distance := "", len(name)+1
	for _, definition := range registry.AllDefinitions() {
		for _, spelling := range spellings {
			d := levenshtein.ComputeDistance(strings.ToLower(spelling), strings.ToLower(definition.Name))
			if d < distance || d == distance && definition.Name < nearest {
				nearest, distance = definition.Name, d
			}
		}
	}
	switch {
	case strings.HasPrefix(name, "k8s:"), strings.HasPrefix(name, " "):
		return "" // Kubernetes has many near neighbours of its own, and "+ " starts a list item
	case distance <= 1 || distance == 2 && len(name) == len(nearest) || isOurs(text) && distance <= 4:
		return fmt.Sprintf("unknown marker +%s: did you mean +%s?", name, nearest)
	case isOurs(text):
		return fmt.Sprintf("unknown marker +%s: remove it, or see controller-gen crd -w for the known ones", name)
	}
	return ""
}
