// Package reference writes a package's field reference in Markdown.
package reference

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

// File returns one page, with a section for each root and each named type.
func File(pkg *model.Package) []byte {
	page := &page{}
	fmt.Fprintf(page, "<!-- %s -->\n\n# %s/%s\n\n", model.Notice, pkg.Group, pkg.Version)
	for _, root := range pkg.Roots {
		fmt.Fprintf(page, "- %s: %s\n", link(root.Type), summary(root))
	}
	for _, t := range pkg.Types {
		if t.Twin == nil {
			page.section(t)
		}
	}
	return page.Bytes()
}

func summary(root model.Root) string {
	if root.CRD == nil {
		return "a file, not a resource"
	}
	spec := root.CRD.Spec
	text := fmt.Sprintf("resource %s, scope %s", code(root.CRD.Name), spec.Scope)
	for _, name := range spec.Names.ShortNames {
		text += ", short name " + code(name)
	}
	return text
}

type page struct{ bytes.Buffer }

func (p *page) section(t *model.Type) {
	s := t.Schema
	fmt.Fprintf(p, "\n## %s\n", t.Name)
	if s.Doc != "" {
		fmt.Fprintf(p, "\n%s\n", prose(s.Doc, "\n\n"))
	}
	if !s.IsStruct() {
		fmt.Fprintf(p, "\nType: %s\n", typeName(s))
	}
	if len(s.Fields) > 0 {
		p.WriteString("\n| Field | Type | Description | Limits |\n|---|---|---|---|\n")
	}
	p.rows("", s)
	if limits := limits(s); len(limits) > 0 {
		fmt.Fprintf(p, "\n- %s\n", strings.Join(limits, "\n- "))
	}
}

// rows also lists the fields of structs that have no name, under a dotted path.
func (p *page) rows(prefix string, s *model.Schema) {
	for _, f := range s.Fields {
		var notes []string
		if f.MustBeWritten() {
			notes = append(notes, "**required**")
		}
		if f.Schema.Default != nil {
			notes = append(notes, "default "+code(model.JSON(f.Schema.Default)))
		}
		if f.Schema.KeepsNull() {
			notes = append(notes, "may be null")
		}
		cells := []string{code(prefix + f.Name), typeName(f.Schema), prose(f.Schema.Doc, "<br>"), strings.Join(append(notes, limits(f.Schema)...), "<br>")}
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "|", `\|`)
		}
		fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | "))
		p.rows(prefix+f.Name+".", unnamedPart(f.Schema))
	}
}

func unnamedPart(s *model.Schema) *model.Schema {
	switch {
	case s.Type != nil:
		return &model.Schema{}
	case s.Element != nil:
		return unnamedPart(s.Element)
	}
	return s
}

func link(t *model.Type) string {
	name := cmp.Or(t.Twin, t).Name
	return fmt.Sprintf("[%s](#%s)", name, strings.ToLower(name))
}

func typeName(s *model.Schema) string {
	switch {
	case s.Type != nil:
		return link(s.Type)
	case s.Kind == model.Array:
		return "list of " + typeName(s.Element)
	case s.IsMap() && s.Key != nil && s.Key.Type != nil:
		return "map from " + typeName(s.Key) + " to " + typeName(s.Element)
	case s.IsMap():
		return "map of " + typeName(s.Element)
	}
	return string(cmp.Or(s.Kind, "any"))
}

// limits words what a schema demands beyond its named type.
func limits(s *model.Schema) (all []string) {
	added := s.Added()
	for _, c := range added.Constraints {
		all = append(all, c.Describe(code))
	}
	if len(s.ListKeys) > 0 {
		all = append(all, "one item for each "+code(strings.Join(s.ListKeys, ", ")))
	}
	for _, choice := range added.Choices {
		all = append(all, choice.Describe(code))
	}
	for _, rule := range added.Rules {
		all = append(all, cmp.Or(prose(rule.Message, " "), code(rule.Rule)))
	}
	if s.Type != nil {
		return all
	}
	if s.Open {
		all = append(all, "keeps unknown fields")
	}
	if s.Extensions != "" {
		all = append(all, "keys that match "+code(s.Extensions)+" may hold anything")
	}
	if s.Element != nil {
		for _, limit := range limits(s.Element) {
			all = append(all, "each: "+limit)
		}
	}
	return all
}
