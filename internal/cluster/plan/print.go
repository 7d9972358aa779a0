package plan

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cli/term"
)

// namesShown is how many of a group's objects are named. JSON names all.
const namesShown = 6

// WriteText prints the report for people.
func (r Report) WriteText(w io.Writer) error {
	out := term.NewWriter(w)
	for _, line := range byResource(r.Create, func(o Object) (Object, string) { return o, "" }) {
		out.Line(term.Green, "+ create %s", line)
	}
	for _, line := range byResource(r.Adopt, func(o Object) (Object, string) { return o, "" }) {
		out.Line(term.Yellow, "~ adopt %s", line)
	}
	for _, group := range r.Change {
		out.Line(term.Yellow, "~ change %s", listNames(group.Resource, group.Names))
		for i, field := range group.Fields {
			if i == 0 || field.Part != group.Fields[i-1].Part {
				out.Line(term.Plain, "    %s", field.Part)
			}
			for _, line := range field.lines() {
				out.Line(term.Plain, "      %s", line)
			}
		}
	}
	// What is deleted is named in full.
	for _, left := range r.Left {
		if left.Delete {
			out.Line(term.Red, "- delete %s/%s", left.Resource, left.Name)
		}
	}
	stay := slices.DeleteFunc(slices.Clone(r.Left), func(l Left) bool { return l.Delete })
	for _, line := range byResource(stay, func(l Left) (Object, string) { return l.Object, l.Spared }) {
		out.Line(term.Plain, "? left behind %s", line)
	}
	for _, flag := range r.Flags {
		if flag.Allowed {
			out.Line(term.Yellow, "! %s (allowed): %s: %s", flag.Kind, flag.Name, flag.Message)
		} else {
			out.Line(term.Red, "! %s: %s: %s", flag.Kind, flag.Name, flag.Message)
		}
	}
	for _, note := range r.Notes {
		out.Line(term.Plain, "note: %s", note)
	}
	c := r.Counts
	out.Line(term.Plain, "%s in %s: %d to create, %d to change, %d to delete, %d left behind, %d unchanged",
		r.Fleet, r.Namespace, c.Create, c.Change, c.Delete, c.Left, c.Unchanged)
	return out.Flush()
}

// byResource folds objects of one kind, and with one remark, into a line.
func byResource[T any](items []T, describe func(T) (object Object, remark string)) (lines []string) {
	type key struct{ resource, remark string }
	var order []key
	names := map[key][]string{}
	for _, item := range items {
		object, remark := describe(item)
		k := key{object.Resource, remark}
		if names[k] == nil {
			order = append(order, k)
		}
		names[k] = append(names[k], object.Name)
	}
	for _, k := range order {
		line := listNames(k.resource, names[k])
		if k.remark != "" {
			line += " (" + k.remark + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func listNames(resource string, names []string) string {
	if len(names) == 1 {
		return resource + "/" + names[0]
	}
	return fmt.Sprintf("%d %s: %s", len(names), resource, term.Some(names, namesShown))
}

func (f Field) lines() []string {
	path := strings.TrimPrefix(strings.TrimPrefix(f.Path, "spec."), f.Part+".")
	sign := map[string]string{"add": "+", "change": "~", "remove": "-", "keep": "="}[f.Action]
	before, wasList := f.Old.([]any)
	after, isList := f.New.([]any)
	switch {
	case f.Action == "keep":
		return []string{fmt.Sprintf("= %s: kept, though not in the values", path)}
	case f.Hidden:
		return []string{fmt.Sprintf("%s %s: (not shown)", sign, path)}
	case f.Action == "add":
		return []string{fmt.Sprintf("+ %s: %s", path, literal(f.New))}
	case f.Action == "remove":
		return []string{fmt.Sprintf("- %s: %s", path, literal(f.Old))}
	case wasList && isList:
		// One key among twenty is easier to see on a line of its own.
		if lines := slices.Concat(only("-", path, before, after), only("+", path, after, before)); len(lines) > 0 {
			return lines
		}
	}
	return []string{fmt.Sprintf("~ %s: %s → %s", path, literal(f.Old), literal(f.New))}
}

func only(sign, path string, items, others []any) (lines []string) {
	for i, item := range items {
		if !slices.ContainsFunc(others, func(other any) bool { return literal(other) == literal(item) }) {
			lines = append(lines, fmt.Sprintf("%s %s[%d]: %s", sign, path, i, literal(item)))
		}
	}
	return lines
}

func literal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was JSON before
	return strings.TrimSpace(text.String())
}
