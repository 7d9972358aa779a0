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
	sign := map[string]string{"add": "+", "change": "~", "remove": "-"}[f.Action]
	switch {
	case f.Action == "keep":
		return []string{fmt.Sprintf("= %s: kept, though not in the values", path)}
	case f.Hidden:
		return []string{fmt.Sprintf("%s %s: (not shown)", sign, path)}
	case f.Action == "add":
		return []string{fmt.Sprintf("+ %s: %s", path, literal(f.New))}
	case f.Action == "remove":
		return []string{fmt.Sprintf("- %s: %s", path, literal(f.Old))}
	}
	// One key among twenty, or one line of a Template, is easier to see by itself.
	if before, after := itemsOf(f.Old), itemsOf(f.New); before != nil && after != nil && len(before)+len(after) > 2 {
		if lines := slices.Concat(only("- "+path, before, after), only("+ "+path, after, before)); len(lines) > 0 {
			return lines
		}
	}
	return []string{fmt.Sprintf("~ %s: %s → %s", path, literal(f.Old), literal(f.New))}
}

// item is an item of a list, or a line of a text.
type item struct{ place, literal string }

// itemsOf is nil for any other value, and for a text of one line.
func itemsOf(value any) (items []item) {
	list, _ := value.([]any)
	for i, element := range list {
		items = append(items, item{fmt.Sprintf("[%d]", i), literal(element)})
	}
	if text, _ := value.(string); strings.Contains(text, "\n") {
		for i, line := range strings.Split(text, "\n") {
			items = append(items, item{fmt.Sprint(", line ", i+1), literal(line)})
		}
	}
	return items
}

// only lists the items that others lack, or have fewer of.
func only(prefix string, items, others []item) (lines []string) {
	unmatched := map[string]int{}
	for _, other := range others {
		unmatched[other.literal]++
	}
	for _, item := range items {
		if unmatched[item.literal]--; unmatched[item.literal] < 0 {
			lines = append(lines, fmt.Sprintf("%s%s: %s", prefix, item.place, item.literal))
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
