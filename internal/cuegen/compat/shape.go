package compat

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

func (p *place) compare() {
	if was, is := typeOf(p.before), typeOf(p.after); was != is {
		p.report(Breaks, "type", "type changed from %s to %s", was, is)
		return
	}
	if p.before.Doc != p.after.Doc || p.before.Title != p.after.Title {
		p.report(Surprises, "description", "description changed")
	}
	p.compareNull()
	p.compareDefault()
	p.compareMerging()
	p.compareLimits()
	p.compareChoices()
	p.compareRules()
	if p.before.Element == nil || p.after.Element == nil {
		p.compareUnknownFields()
		p.compareFields()
		return
	}
	if p.after.IsMap() {
		p.atKey().compare()
		p.compareFields() // those of an embedded resource
	}
	p.atElement().compare()
}

func typeOf(s *model.Schema) string {
	switch {
	case s.IsMap():
		return "map"
	case s.Kind == model.Any && s.Element != nil:
		return "any with typed elements"
	}
	return cmp.Or(string(s.Kind), "any")
}

func (p *place) compareNull() {
	switch was, is := p.before.Nullable, p.after.Nullable; {
	case keepsNull(p.before) && !keepsNull(p.after):
		p.report(Breaks, "nullable", "null is no longer a value")
	case was || !is:
	case p.after.Served && p.before.Default != nil:
		p.report(Breaks, "nullable", "now nullable, so null no longer gives the default")
	case p.after.Served && !p.after.KeepsNull() && p.step != "[*]":
		p.report(Breaks, "nullable", "now nullable, so null is no longer dropped, and the enum refuses it")
	case p.after.Served && p.step != "[*]" && (p.isSeenAbove() || p.isReadByRule()):
		p.report(CannotJudge, "nullable", "now nullable, so a check around it sees a null that was dropped")
	default:
		p.report(Surprises, "nullable", "now nullable")
	}
}

// keepsNull takes a document at its word: its JSON Schema has null only where null is valid.
func keepsNull(s *model.Schema) bool { return s.KeepsNull() || !s.Served && s.Nullable }

func (p *place) compareDefault() {
	// A default gains those of the fields that are new below it.
	switch was, is := p.before.Default, p.after.Default; {
	case model.JSON(p.after.WithDefaults(was)) == model.JSON(is):
	case was == nil:
		p.report(Breaks, "default", "default %s added", quote(model.JSON(is)))
	case is == nil:
		p.report(Breaks, "default", "default %s removed", quote(model.JSON(was)))
	default:
		p.report(Breaks, "default", "default changed from %s to %s", quote(model.JSON(was)), quote(model.JSON(is)))
	}
}

// compareMerging covers what tells items apart, and what an apply replaces whole.
func (p *place) compareMerging() {
	// Nothing merges into a document, so there a plain list is only a looser one.
	if was, is := listType(p.before), listType(p.after); was != is && (p.after.Served || is != "atomic") {
		p.report(Breaks, "x-kubernetes-list-type", "list type changed from %s to %s", was, is)
	}
	if was, is := mapType(p.before), mapType(p.after); was != is {
		p.report(Breaks, "x-kubernetes-map-type", "map type changed from %s to %s", quote(was), quote(is))
	}
}

func listType(s *model.Schema) string {
	if len(s.ListKeys) > 0 {
		return "map by " + quote(strings.Join(slices.Sorted(slices.Values(s.ListKeys)), ", "))
	}
	if _, unique := s.Constraint(model.UniqueItems); unique {
		return "set"
	}
	return "atomic"
}

func mapType(s *model.Schema) string {
	if s.Props == nil || s.Props.XMapType == nil {
		return "granular"
	}
	return *s.Props.XMapType
}

func (p *place) compareUnknownFields() {
	if unknownDepth(p.after) < unknownDepth(p.before) {
		p.report(Breaks, "x-kubernetes-preserve-unknown-fields", "unknown fields are no longer kept")
	}
	switch was, is := p.before.Extensions, p.after.Extensions; {
	case was == "" || was == is || p.after.Open:
	case is == "":
		p.report(Breaks, "document", "keys that match %s are no longer allowed", quote(was))
	default:
		p.report(CannotJudge, "document", "extensions changed from %s to %s", quote(was), quote(is))
	}
}

// unknownDepth ranks how much of an undeclared field is kept.
func unknownDepth(s *model.Schema) int {
	const nothing, scalars, everything = 0, 1, 2
	switch {
	case !s.Open || s.IsScalar():
		return nothing
	case s.Props == nil || s.Props.AdditionalProperties == nil:
		return everything
	case s.Props.AdditionalProperties.Allows:
		return scalars // the server prunes within the values that additionalProperties: true lets in
	}
	return nothing
}

func (p *place) compareFields() {
	added := map[string]*model.Field{}
	for _, field := range p.after.Fields {
		added[field.Name] = field
	}
	var removed []string
	for _, old := range p.before.Fields {
		current, kept := added[old.Name]
		delete(added, old.Name)
		if !kept {
			// An open object's model also has the fields that are only mentioned, which take anything.
			if !takesAnything(old.Schema) || unknownDepth(p.after) < unknownDepth(old.Schema) {
				removed = append(removed, old.Name)
			}
			continue
		}
		field := p.atField(old.Name, old.Schema, current.Schema)
		if current.Required && !old.Required {
			field.reportRequired(current, "now required")
		}
		field.compare()
	}
	p.reportRemoved(removed)
	for name, current := range added {
		field := p.atField(name, nil, current.Schema)
		if current.Required {
			field.reportRequired(current, "new required field")
		}
		switch {
		case p.tookAnythingAs(name) && !takesAnything(current.Schema):
			field.report(Breaks, "", "new field, where any value was kept")
		case current.Schema.Default == nil:
		case field.isSeenAbove():
			field.report(CannotJudge, "default", "new field with a default, which a check around it sees")
		case defaultIsRefused(current.Schema):
			field.report(Breaks, "default", "new field whose default is refused once the defaults below it are filled in")
		}
	}
}

func (p *place) reportRequired(field *model.Field, detail string) {
	if field.MustBeWritten() {
		p.report(Breaks, "required", "%s", detail)
	} else {
		p.report(Surprises, "required", "%s, with a default", detail)
	}
}

func (p *place) tookAnythingAs(name string) bool {
	isExtension, _ := regexp.MatchString(p.before.Extensions, name) // it was checked when it was read
	return unknownDepth(p.before) > 0 || p.before.Extensions != "" && isExtension
}

func takesAnything(s *model.Schema) bool {
	return s.Kind == model.Any && s.Open && s.Nullable && s.Default == nil && s.Element == nil &&
		(s.Props == nil || s.Props.AdditionalProperties == nil) &&
		len(s.Fields)+len(s.Constraints)+len(s.Choices)+len(s.Rules) == 0
}
