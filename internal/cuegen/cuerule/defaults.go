package cuerule

import (
	"reflect"

	"wrought.dev/wrought/internal/cuegen/model"
)

// HasCUEDefault reports whether the field's default can be a CUE default.
//
// CUE unifies a default with what the user wrote, while the server uses it only
// when the user wrote nothing. With the default {a: 1, b: 2}, CUE would turn
// {a: 1} into both fields. So a default that holds objects is written out only if
// the defaults of their fields give the same result. Otherwise the field stays
// optional, and only the checks read the default.
func HasCUEDefault(s *model.Schema) bool {
	return s.Default != nil && reflect.DeepEqual(s.WithDefaults(Hollow(s.Default)), s.Default)
}

// Hollow empties every object in a value.
func Hollow(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return map[string]any{}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Hollow(item)
		}
		return items
	}
	return value
}
