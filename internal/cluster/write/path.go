package write

import (
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// tree is decoded JSON.
type tree = map[string]any

func pathOf(names ...string) (path fieldpath.Path) {
	for _, name := range names {
		path = append(path, fieldpath.PathElement{FieldName: &name})
	}
	return path
}

// namesOf has an empty name for each step into a list.
func namesOf(path fieldpath.Path) []string {
	names := make([]string, len(path))
	for i := range path {
		names[i] = fieldName(path, i)
	}
	return names
}

func fieldName(path fieldpath.Path, at int) string {
	if at >= len(path) || path[at].FieldName == nil {
		return ""
	}
	return *path[at].FieldName
}

// metadataKey is the key of the label or annotation at a path, or empty.
func metadataKey(path fieldpath.Path) string {
	if fieldName(path, 0) != "metadata" {
		return ""
	}
	return fieldName(path, 2)
}

func pathName(path fieldpath.Path) string {
	return strings.TrimPrefix(path.String(), ".")
}

func has(root any, path fieldpath.Path) bool { return valueAt(root, path) != nil }

func valueAt(root any, path fieldpath.Path) any {
	for _, step := range path {
		root = child(root, step)
	}
	return root
}

func child(parent any, step fieldpath.PathElement) any {
	fields, _ := parent.(tree)
	items, _ := parent.([]any)
	switch {
	case step.FieldName != nil:
		return fields[*step.FieldName]
	case step.Index != nil:
		return item(items, *step.Index)
	}
	return item(items, slices.IndexFunc(items, func(item any) bool { return selects(step, item) }))
}

func item(list []any, i int) any {
	if i >= 0 && i < len(list) {
		return list[i]
	}
	return nil
}

// selects reports whether a step of a path leads to a list's item.
func selects(step fieldpath.PathElement, item any) bool {
	if step.Key == nil {
		return step.Value != nil && value.Equals(*step.Value, value.NewValueInterface(item))
	}
	return !slices.ContainsFunc(*step.Key, func(key value.Field) bool {
		return !value.Equals(key.Value, value.NewValueInterface(valueAt(item, pathOf(key.Name))))
	})
}
