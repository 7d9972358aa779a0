package compat

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

// place is one path of an object, with its schema in both releases.
type place struct {
	*comparison
	before, after *model.Schema
	parent        *place
	// field is the name under the parent. It is empty for the items of a list and the keys and values of a map.
	field string
	// step is what the place adds to its parent's path.
	step string
	// origin is a function, because only a change needs it.
	origin func() model.Origin
}

type comparison struct {
	subject string
	changes []Change
}

func compareSchemas(subject string, before, after *model.Schema, origin model.Origin) []Change {
	root := &place{comparison: &comparison{subject: subject}, before: before, after: after, origin: func() model.Origin { return origin }}
	root.compare()
	return root.changes
}

func (p *place) below(step string, before, after *model.Schema, descend func(model.Origin) model.Origin) *place {
	return &place{
		comparison: p.comparison, before: before, after: after, parent: p, step: step,
		origin: func() model.Origin { return descend(p.origin()) },
	}
}

var plainName = regexp.MustCompile(`^[\w$-]+$`)

func (p *place) atField(name string, before, after *model.Schema) *place {
	step := "." + name
	if !plainName.MatchString(name) {
		step = fmt.Sprintf("[%q]", name)
	}
	field := p.below(step, before, after, func(o model.Origin) model.Origin { return o.Field(name) })
	field.field = name
	return field
}

// reportRemoved names fields at the type that had them.
func (p *place) reportRemoved(fields []string) {
	if len(fields) == 0 {
		return
	}
	position := originOf(p.origin().Named(cmp.Or(p.after.Props, &model.Props{})), p.origin()).Position("")
	for _, name := range fields {
		p.atField(name, nil, nil).reportAt(position, Breaks, "field removed")
	}
}

func (p *place) atElement() *place {
	step := ".*"
	if p.after.Kind == model.Array {
		step = "[*]"
	}
	return p.below(step, p.before.Element, p.after.Element, model.Origin.Element)
}

func (p *place) atKey() *place {
	anyKey := &model.Schema{Kind: model.String}
	return p.below(" (keys)", cmp.Or(p.before.Key, anyKey), cmp.Or(p.after.Key, anyKey), func(o model.Origin) model.Origin { return originOf(o.Key(), o) })
}

func originOf(named *model.Named, otherwise model.Origin) model.Origin {
	if named == nil {
		return otherwise
	}
	return named.Origin
}

func (p *place) path() string {
	if p.parent == nil {
		return ""
	}
	return strings.TrimPrefix(p.parent.path()+p.step, ".")
}

// report records a change at the line of an OpenAPI keyword, or with "", of the schema.
func (p *place) report(verdict Verdict, keyword model.Keyword, format string, args ...any) {
	p.reportAt(p.origin().Position(string(keyword)), verdict, fmt.Sprintf(format, args...))
}

func (p *place) reportAt(position model.Position, verdict Verdict, detail string) {
	p.changes = append(p.changes, Change{Position: position, Subject: p.subject, Field: p.path(), Verdict: verdict, Detail: detail})
}
