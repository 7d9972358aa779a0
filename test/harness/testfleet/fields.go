package testfleet

import (
	"reflect"
	"strings"
)

// Field is a field of the values that holds a scalar or a list.
type Field struct {
	// Path has a * for each key of a map.
	Path string
	Type reflect.Type
}

// Fields lists all that a struct of the values has, at any depth.
func Fields[T any]() []Field { return fieldsOf("", reflect.TypeFor[T]()) }

func fieldsOf(path string, t reflect.Type) (fields []Field) {
	switch t.Kind() {
	case reflect.Pointer:
		return fieldsOf(path, t.Elem())
	case reflect.Map:
		return fieldsOf(path+".*", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			fields = append(fields, fieldsOf(strings.TrimSuffix(path+"."+name, "."), field.Type)...)
		}
		return fields
	}
	return []Field{{strings.TrimPrefix(path, "."), t}}
}
