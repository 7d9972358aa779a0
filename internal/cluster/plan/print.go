package plan

import (
	"fmt"
	"io"
	"regexp"
	"slices"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/changes"
)

const namesShown = changes.NamesShown

// WriteText prints the report for people.
func (r Report) WriteText(w io.Writer) error {
	out := term.NewWriter(w)
	changes.PrintObjects(out, term.Green, "+ create", r.Create, "")
	changes.PrintObjects(out, term.Yellow, "~ adopt", r.Adopt, "")
	printChanges(out, r.Change)
	printLeft(out, r.Left)
	printFlags(out, r.Flags)
	for _, notes := range foldMany(r.Notes, gist) {
		out.Line(term.Plain, "note: %s%s", notes[0], moreLikeIt(len(notes)))
	}
	c := r.Counts
	out.Line(term.Plain, "%s in %s: %d to create, %d to change, %d to delete, %d left behind, %d unchanged",
		r.Fleet, r.Namespace, c.Create, c.Change, c.Delete, c.Left, c.Unchanged)
	return out.Flush()
}

func printChanges(out *term.Writer, groups []changes.Group) {
	var followers []changes.Object
	printed := map[changes.Object]bool{}
	for _, group := range groups {
		shown := group.Print(out)
		for _, name := range group.Names {
			object := changes.Object{Resource: group.Resource, Name: name}
			if _, seen := printed[object]; !seen {
				followers = append(followers, object)
			}
			printed[object] = printed[object] || shown
		}
	}
	followers = slices.DeleteFunc(followers, func(o changes.Object) bool { return printed[o] })
	changes.PrintObjects(out, term.Yellow, "~ change", followers, " (follows from the above)")
}

func printLeft(out *term.Writer, all []Left) {
	object := func(l Left) changes.Object { return l.Object }
	deleted := slices.DeleteFunc(slices.Clone(all), func(l Left) bool { return !l.Delete })
	changes.PrintObjects(out, term.Red, "- delete", each(deleted, object), "")

	staying := slices.DeleteFunc(slices.Clone(all), func(l Left) bool { return l.Delete })
	for _, alike := range groupBy(staying, func(l Left) string { return l.Resource + " " + gist(l.Spared) }) {
		reasons, format := groupBy(alike, func(l Left) string { return l.Spared }), " (%s)"
		if len(reasons) > namesShown {
			reasons, format = [][]Left{alike}, " (the first is %s)"
		}
		for _, left := range reasons {
			remark := ""
			if left[0].Spared != "" {
				remark = fmt.Sprintf(format, left[0].Spared)
			}
			changes.PrintObjects(out, term.Plain, "? left behind", each(left, object), remark)
		}
	}
}

// printFlags shows the first of many flags that are alike, and names the machines.
func printFlags(out *term.Writer, flags []Flag) {
	for _, alike := range foldMany(flags, func(f Flag) string { return fmt.Sprint(f.Kind, f.Allowed, gist(f.Message)) }) {
		first, color, kind := alike[0], term.Red, string(alike[0].Kind)
		if first.Allowed {
			color, kind = term.Yellow, kind+" (allowed)"
		}
		out.Line(color, "! %s: %s: %s", kind, first.Name, first.Message)
		if len(alike) > 1 {
			names := slices.Compact(each(alike[1:], func(f Flag) string { return f.Name }))
			out.Line(color, "    and %d more like it, on %s", len(alike)-1, term.Some(names, namesShown))
		}
	}
}

func moreLikeIt(count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprintf(" (and %d more like it)", count-1)
}

// particular is a word that differs from one machine to the next: an address, a path
// or an object's name, all of which have a digit or a slash, or a Workflow's name or an id.
var particular = regexp.MustCompile(`\b(Workflow|id|holds) \S+|\S*[0-9/]\S*`)

// gist is the same for messages that say the same of different machines.
func gist(message string) string { return particular.ReplaceAllString(message, "${1}*") }

// foldMany is groupBy, but leaves each item alone where only a few share a key.
func foldMany[T any](items []T, key func(T) string) (groups [][]T) {
	for _, group := range groupBy(items, key) {
		if len(group) > namesShown {
			groups = append(groups, group)
		} else {
			groups = slices.AppendSeq(groups, slices.Chunk(group, 1))
		}
	}
	return groups
}

// groupBy gathers the items with one key, in the order of each group's first.
func groupBy[T any](items []T, key func(T) string) (groups [][]T) {
	at := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, found := at[k]; !found {
			at[k], groups = len(groups), append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], item)
	}
	return groups
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
