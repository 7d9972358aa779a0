package cuedef

import (
	"cmp"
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

	var paragraphs []string
	documented := false
	for _, f := range s.Fields {
		comment := cuetext.Comment(fieldDoc(f))
		line := comment + w.field(f, checks.Aliases[f.Name]) + "\n"
		if comment == "" && !documented && len(paragraphs) > 0 {
			paragraphs[len(paragraphs)-1] += line
		} else {
			paragraphs = append(paragraphs, line)
		}
		documented = comment != ""
	}
	if checks.Checks != "" {
		paragraphs = append(paragraphs, checks.Checks)
	}
	switch {
	case len(paragraphs) == 0 && s.Open:
		return cuetext.Term("{...}")
	case len(paragraphs) == 0:
		return cuetext.Term("{}")
	case s.Open:
		paragraphs = append(paragraphs, "...\n")
	}
	return cuetext.Term("{\n%s}", strings.Join(paragraphs, "\n"))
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
		label = strings.TrimPrefix(alias+"="+cuetext.String(label).String(), "=")
	}
	base := w.typeOf(f.Schema)
	value := orNull(base, f.AcceptsNull())
	switch {
	case cuerule.HasCUEDefault(f.Schema):
		return fmt.Sprintf("%s: %s", label, w.withDefault(f, base))
	case f.MustBeWritten():
		return fmt.Sprintf("%s!: %s", label, value)
	}
	return fmt.Sprintf("%s?: %s", label, value)
}

func (w *writer) withDefault(f *model.Field, base expr) expr {
	s := f.Schema
	if _, isObject := s.Default.(map[string]any); isObject && s.Kind == model.Object {
		return orNull(cuetext.Unary(token.MUL, base), f.AcceptsNull())
	}
	return cuetext.Binary(token.OR, cuetext.Unary(token.MUL, w.defaultOf(s.Default, s)), orNull(base, f.AcceptsNull()))
}

// defaultOf writes a default in which each object is its type, whose own defaults fill it.
func (w *writer) defaultOf(value any, s *model.Schema) expr {
	switch value := value.(type) {
	case map[string]any:
		if s.Kind == model.Object {
			return (&writer{}).typeOf(s) // its rules are reported where the type is written
		}
	case []any:
		items := make([]expr, len(value))
		for i, item := range value {
			items[i] = w.defaultOf(item, cmp.Or(s.Element, s))
		}
		return cuetext.List(items...)
	}
	return cuetext.Literal(value)
}
