package model

import (
	"maps"
	"slices"
)

// allConstraints also takes in the allOf branches that hold only constraints,
// which is how a CRD says that a field and its type both set one keyword.
func allConstraints(props *Props) []Constraint {
	all := constraintsOf(props)
	for i := range props.AllOf {
		if isFlat(&props.AllOf[i]) {
			all = append(all, constraintsOf(&props.AllOf[i])...)
		}
	}
	return all
}

func isFlat(props *Props) bool {
	return len(props.Properties)+len(props.Required)+len(props.AllOf)+len(props.AnyOf)+len(props.OneOf) == 0 &&
		props.Items == nil && props.Not == nil
}

func complexBranches(allOf []Props) (branches []Props) {
	for _, props := range allOf {
		if !isFlat(&props) && !spellsIntOrString(props.AnyOf) {
			branches = append(branches, props)
		}
	}
	return branches
}

// spellsIntOrString spots the only anyOf in which the server lets a branch have a type.
func spellsIntOrString(anyOf []Props) bool {
	return len(anyOf) > 0 && anyOf[0].Type != ""
}

func choicesOf(props *Props) (choices []Choice) {
	add := func(keyword Keyword, branches ...Props) {
		if len(branches) == 0 {
			return
		}
		choice := Choice{Keyword: keyword}
		for i := range branches {
			choice.Branches = append(choice.Branches, branch(&branches[i]))
		}
		choices = append(choices, choice)
	}
	add(AllOf, complexBranches(props.AllOf)...)
	if !spellsIntOrString(props.AnyOf) {
		add(AnyOf, props.AnyOf...)
	}
	add(OneOf, props.OneOf...)
	if props.Not != nil {
		add(Not, *props.Not)
	}
	return choices
}

// branch builds a schema that only tests a value, whose type is declared outside the choice.
func branch(props *Props) *Schema {
	s := &Schema{Constraints: allConstraints(props), Choices: choicesOf(props)}
	if props.Items != nil && props.Items.Schema != nil {
		s.Element = branch(props.Items.Schema)
	}
	for _, name := range slices.Concat(props.Required, slices.Sorted(maps.Keys(props.Properties))) {
		if field := props.Properties[name]; s.Field(name) == nil {
			s.Fields = append(s.Fields, &Field{Name: name, Required: slices.Contains(props.Required, name), Schema: branch(&field)})
		}
	}
	return s
}

func mentionedFields(choices []Choice) (names []string) {
	for _, choice := range choices {
		for _, branch := range choice.Branches {
			for _, field := range branch.Fields {
				names = append(names, field.Name)
			}
			names = append(names, mentionedFields(branch.Choices)...)
		}
	}
	return names
}
