package cuedef

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuerule"
	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

type expr = cuetext.Expr

type writer struct {
	skipped []cuerule.Skipped
	aliased bool
	err     error
}

// typeOf writes the values of a schema, apart from null and its default.
func (w *writer) typeOf(s *model.Schema) expr {
	if s.Type == nil {
		return w.unnamed(s)
	}
	name := cuetext.Term("#%s", s.Type.Name)
	if s.IsScalar() {
		return cuetext.Narrow(name, s.Kind, s.Added().Constraints)
	}
	return counted(name, s.Added(), s.Kind)
}

func (w *writer) unnamed(s *model.Schema) expr {
	switch {
	case s.IsScalar():
		return cuetext.Scalar(s.Kind, s.Constraints)
	case s.Kind == model.Array:
		return counted(cuetext.Term("[...%s]", orNull(w.typeOf(s.Element), s.Element.NullInList())), s, s.Kind)
	case s.IsMap():
		key := cuetext.Term("string")
		if s.Key != nil {
			key = w.typeOf(s.Key)
		}
		return counted(cuetext.Term("{[%s]: %s}", key, orNull(w.typeOf(s.Element), s.Element.NullInMap())), s, s.Kind)
	case s.IsStruct():
		return counted(w.structOf(s), s, s.Kind)
	}
	return w.untyped(s)
}

// untyped writes a schema without a type, whose keywords each bind only the values that they are about.
func (w *writer) untyped(s *model.Schema) expr {
	constraints := slices.DeleteFunc(slices.Clone(s.Constraints), func(c model.Constraint) bool { return c.Keyword == model.Enum })
	if len(constraints)+len(s.Fields) == 0 && s.Element == nil {
		return cuetext.Term("_")
	}
	object := &model.Schema{Kind: model.Object, Served: s.Served, Open: true, Fields: s.Fields}
	return cuetext.Binary(token.OR,
		counted(w.structOf(object), s, model.Object),
		counted(cuetext.Term("[...]"), s, model.Array),
		cuetext.Scalar(model.String, constraints),
		cuetext.Scalar(model.Number, constraints),
		cuetext.Term("bool"))
}

var validators = map[model.Kind]map[model.Keyword]string{
	model.Array:  {model.MinItems: "list.MinItems(%s)", model.MaxItems: "list.MaxItems(%s)", model.UniqueItems: "list.UniqueItems()%.0s"},
	model.Object: {model.MinProperties: "struct.MinFields(%s)", model.MaxProperties: "struct.MaxFields(%s)"},
}

// counted adds CUE's validators for lists and structs.
func counted(base expr, s *model.Schema, kind model.Kind) expr {
	conjuncts := []expr{base}
	for _, c := range s.Constraints {
		if validator := validators[kind][c.Keyword]; validator != "" && cuerule.InType(s, c.Keyword) {
			conjuncts = append(conjuncts, cuetext.Term(validator, c.Value))
		}
	}
	return cuetext.Binary(token.AND, conjuncts...)
}

func orNull(x expr, nullable bool) expr {
	switch anything := x.String() == "_"; {
	case anything && !nullable:
		return cuetext.Unary(token.NEQ, cuetext.Term("null"))
	case anything || !nullable:
		return x
	}
	return cuetext.Binary(token.OR, x, cuetext.Term("null"))
}

func (w *writer) structOf(s *model.Schema) expr {
	checks, err := cuerule.ForStruct(s)
	if err != nil {
		w.err = err
		return cuetext.Term("_")
	}
	w.skipped = append(w.skipped, checks.Skipped...)

	var body strings.Builder
	body.WriteString(cuetext.Comment(serverOnly(checks, "")))
	documented := true
	paragraph := func(text string) {
		if body.Len() > 0 {
			body.WriteString("\n")
		}
		body.WriteString(text)
	}
	for _, f := range s.Fields {
		comment := cuetext.Comment(fieldDoc(f) + serverOnly(checks, f.Name))
		line := comment + w.field(f, checks.Aliases[f.Name]) + "\n"
		if comment == "" && !documented {
			body.WriteString(line)
		} else {
			paragraph(line)
		}
		documented = comment != ""
	}
	if s.Extensions != "" {
		paragraph(fmt.Sprintf("[=~%s]: _\n", cuetext.String(s.Extensions)))
	}
	if checks.Checks != "" {
		if !slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return cuerule.HasCUEDefault(f.Schema) }) {
			// CUE lets a scalar pass for a struct that has comprehensions and no regular field.
			paragraph("{} // not a scalar\n")
		}
		paragraph(checks.Checks)
	}
	switch {
	case body.Len() == 0 && s.Open:
		return cuetext.Term("{...}")
	case body.Len() == 0:
		return cuetext.Term("{}")
	case s.Open:
		paragraph("...\n")
	}
	return cuetext.Term("{\n%s}", &body)
}

// serverOnly words the untranslated rules of a field, or with "", of the struct.
func serverOnly(checks *cuerule.Struct, field string) (text string) {
	for _, skip := range checks.Skipped {
		if skip.Field == field {
			text += fmt.Sprintf("\n\nOnly the server checks this rule, because %s:\n%s", skip.Reason, strings.TrimSpace(skip.Rule.Rule+"\n"+skip.Rule.Message))
		}
	}
	return text
}

func fieldDoc(f *model.Field) string {
	s, doc := f.Schema, f.Schema.Doc
	if s.Type != nil && doc == s.Type.Schema.Doc {
		doc = "" // the definition has it
	}
	if s.Default != nil && !cuerule.HasCUEDefault(s) {
		doc += "\n\nWhen it is left out, the server sets it to " + model.JSON(s.Default) + "."
	}
	return doc
}

func (w *writer) field(f *model.Field, alias string) string {
	label := f.Name
	if !cuetext.IsPlain(label) {
		label = cuetext.String(label).String()
	}
	if alias != "" {
		label, w.aliased = label+"~"+alias, true
	}
	base := w.typeOf(f.Schema)
	value := orNull(base, f.AcceptsNull())
	switch {
	case cuerule.HasCUEDefault(f.Schema):
		return fmt.Sprintf("%s: %s", label, withDefault(f, base))
	case f.MustBeWritten():
		return fmt.Sprintf("%s!: %s", label, value)
	}
	return fmt.Sprintf("%s?: %s", label, value)
}

func withDefault(f *model.Field, base expr) expr {
	// An object's default is what the defaults of its own fields make of {}.
	if f.Schema.Kind == model.Object {
		return orNull(cuetext.Unary(token.MUL, base), f.AcceptsNull())
	}
	value := cuetext.Literal(cuerule.Hollow(f.Schema.Default))
	if items, _ := f.Schema.Default.([]any); len(items) > 0 && f.Schema.Element != nil && !f.Schema.Element.IsScalar() {
		// Without its type, the default would outlive a mistake in the user's list, and CUE would then blame a sound field.
		value = cuetext.Binary(token.AND, value, base)
	}
	return cuetext.Binary(token.OR, cuetext.Unary(token.MUL, value), orNull(base, f.AcceptsNull()))
}
