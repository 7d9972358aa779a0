package compat

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"wrought.dev/wrought/internal/cuegen/cuerule"
	"wrought.dev/wrought/internal/cuegen/model"
)

// This file is about the checks that look at more than one value: CEL rules, and allOf, anyOf, oneOf and not.

func (p *place) compareRules() {
	for _, rule := range p.after.Rules {
		if !slices.ContainsFunc(p.before.Rules, func(old model.Rule) bool { return sameRule(old, rule) }) {
			text := strings.Join(strings.Fields(rule.Rule), " ")
			p.reportAt(p.origin().RulePosition(rule.Rule), CannotJudge, "new or changed rule "+quote(text))
		}
	}
}

func sameRule(a, b model.Rule) bool {
	runsOnCreate := func(r model.Rule) bool { return r.OptionalOldSelf != nil && *r.OptionalOldSelf }
	return runsOnCreate(a) == runsOnCreate(b) && (a.Rule == b.Rule || cuerule.Canonical(a.Rule) == cuerule.Canonical(b.Rule))
}

func (p *place) compareChoices() {
	was := eachChoice(p.before)
	for _, choice := range eachChoice(p.after) {
		if !slices.ContainsFunc(was, func(old model.Choice) bool { return choiceImplies(old, choice) }) {
			p.report(CannotJudge, choice.Keyword, "new or changed check: %s", choice.Describe(quote))
		}
	}
}

// eachChoice splits an allOf, whose branches each stand alone.
func eachChoice(s *model.Schema) (choices []model.Choice) {
	for _, choice := range s.Choices {
		if choice.Keyword != model.AllOf {
			choices = append(choices, choice)
			continue
		}
		for branch := range slices.Chunk(choice.Branches, 1) {
			choices = append(choices, model.Choice{Keyword: model.AllOf, Branches: branch})
		}
	}
	return choices
}

// choiceImplies passes the same branches in any order, and an anyOf that has gained some.
func choiceImplies(old, choice model.Choice) bool {
	if old.Keyword != choice.Keyword {
		return false
	}
	rest := slices.Clone(choice.Branches)
	for _, branch := range old.Branches {
		i := slices.IndexFunc(rest, func(other *model.Schema) bool { return sameBranch(branch, other) })
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return len(rest) == 0 || choice.Keyword == model.AnyOf
}

func sameBranch(a, b *model.Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	differs := func(f *model.Field) bool {
		other := b.Field(f.Name)
		return other == nil || other.Required != f.Required || !sameBranch(f.Schema, other.Schema)
	}
	sameChoice := func(x, y model.Choice) bool { return len(x.Branches) == len(y.Branches) && choiceImplies(x, y) }
	return slices.Equal(a.Constraints, b.Constraints) && sameBranch(a.Element, b.Element) &&
		len(a.Fields) == len(b.Fields) && !slices.ContainsFunc(a.Fields, differs) && slices.EqualFunc(a.Choices, b.Choices, sameChoice)
}

// isSeenAbove reports whether an OpenAPI check around this place can tell that its value came or went.
func (p *place) isSeenAbove() bool {
	var path []string
	for at := p; at.parent != nil; at = at.parent {
		path = slices.Insert(path, 0, at.field)
		if sees(at.parent.after, path, model.MaxProperties) {
			return true
		}
	}
	return false
}

// sees looks for an enum, one of the given counts of entries, or a branch that leads down the path.
func sees(s *model.Schema, path []string, counts ...model.Keyword) bool {
	if slices.ContainsFunc(s.Constraints, func(c model.Constraint) bool {
		return c.Keyword == model.Enum || len(path) == 1 && slices.Contains(counts, c.Keyword)
	}) {
		return true
	}
	return slices.ContainsFunc(s.Choices, func(choice model.Choice) bool {
		return slices.ContainsFunc(choice.Branches, func(branch *model.Schema) bool { return branchSees(branch, path) })
	})
}

func branchSees(branch *model.Schema, path []string) bool {
	// Under a not or a oneOf, even a test that starts to pass can refuse the object.
	if len(path) == 0 || sees(branch, path, model.MinProperties, model.MaxProperties) {
		return true
	}
	return branch.Element != nil && branchSees(branch.Element, path[1:]) ||
		slices.ContainsFunc(branch.Fields, func(f *model.Field) bool {
			return (path[0] == "" || f.Name == path[0]) && branchSees(f.Schema, path[1:])
		})
}

// isReadByRule reports whether a CEL rule here or above may read this place. Such a rule
// names the nearest field on the way, if there is one.
func (p *place) isReadByRule() bool {
	name := ""
	for at := p; at != nil; at = at.parent {
		if slices.ContainsFunc(at.after.Rules, func(rule model.Rule) bool { return strings.Contains(rule.Rule, name) }) {
			return true
		}
		if name == "" {
			name = at.field
			if escaped, ok := apiservercel.Escape(name); ok && !strings.Contains(escaped, name) {
				name = escaped
			}
		}
	}
	return false
}

// defaultIsRefused runs the server's check on a default once more, with the defaults below it filled in.
func defaultIsRefused(s *model.Schema) bool {
	if s.IsScalar() {
		return false
	}
	filled := *s.Props
	filled.Default = &apiextensionsv1.JSON{Raw: []byte(model.JSON(s.Default))}
	var props apiextensions.JSONSchemaProps
	if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&filled, &props, nil) != nil {
		return true
	}
	structural, err := schema.NewStructural(&props)
	if err != nil {
		return true
	}
	refusals, err := defaulting.ValidateDefaults(context.Background(), nil, structural, false, false)
	holder := &schema.Structural{Properties: map[string]schema.Structural{"field": *structural}}
	repeats := listtype.ValidateListSetsAndMaps(nil, holder, map[string]any{"field": s.Default})
	return err != nil || len(refusals)+len(repeats) > 0
}
