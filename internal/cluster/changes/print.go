package changes

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/guard"
)

// NamesShown is how many of a group's objects are named. JSON names all.
const NamesShown = 6

// PrintObjects prints a line for each kind, between a verb and a remark.
func PrintObjects(out *term.Writer, color term.Color, verb string, objects []Object, remark string) {
	var kinds []string
	names := map[string][]string{}
	for _, object := range objects {
		if names[object.Resource] == nil {
			kinds = append(kinds, object.Resource)
		}
		names[object.Resource] = append(names[object.Resource], object.Name)
	}
	for _, kind := range kinds {
		out.Line(color, "%s %s%s", verb, listNames(kind, names[kind]), remark)
	}
}

// listNames gives one object as kubectl takes it, or counts several and names the first.
func listNames(resource string, names []string) string {
	if len(names) == 1 {
		return resource + "/" + names[0]
	}
	return fmt.Sprintf("%d %s: %s", len(names), resource, term.Some(names, NamesShown))
}

// Print prints the group, unless all of its changes follow from others. It reports
// whether it has.
func (g Group) Print(out *term.Writer) bool {
	fields := slices.DeleteFunc(slices.Clone(g.Fields), func(f Field) bool { return f.Follows })
	for i, field := range fields {
		if i == 0 {
			out.Line(term.Yellow, "~ change %s", listNames(g.Resource, g.Names))
		}
		indent := "    "
		if field.Part != "" {
			if i == 0 || field.Part != fields[i-1].Part {
				out.Line(term.Plain, "%s%s", indent, field.Part)
			}
			indent += "  "
		}
		color, mark := field.mark()
		for _, line := range field.lines() {
			out.Line(color, "%s%s%s", indent, line, mark)
		}
	}
	return len(fields) > 0
}

func (f Field) mark() (term.Color, string) {
	switch f.Guarded {
	case guard.Always:
		return term.Red, "  [guarded]"
	case guard.DuringInstall:
		return term.Plain, "  [guarded during an install]"
	}
	return term.Plain, ""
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
