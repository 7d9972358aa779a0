package validate

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// violation is a finding, and the field to remove to be rid of it.
type violation struct {
	finding.Finding
	remove []string
}

// explain puts a validator's tree of errors into the user's words. around is
// the location of the nearest struct around the error.
func (c *checker) explain(invalid *jsonschema.ValidationError, around []string, fleet tree) ([]violation, error) {
	var all []violation
	switch invalid.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		if _, ok := invalid.ErrorKind.(*kind.Reference); ok {
			around = invalid.InstanceLocation
		}
		for _, cause := range invalid.Causes {
			some, err := c.explain(cause, around, fleet)
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
		return all, nil
	}

	rule, err := c.rule(invalid.SchemaURL)
	if err != nil {
		return nil, err
	}
	at := slices.Clip(invalid.InstanceLocation[1:])
	add := func(field, remove []string, code finding.Code, message string) {
		found := finding.In(field, code, "%s", message)
		found.AtKey = code != finding.InvalidValue
		all = append(all, violation{found, remove})
	}
	switch k := invalid.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		known := slices.Collect(maps.Keys(rule.Properties))
		for _, name := range k.Properties {
			add(append(at, name), append(at, name), finding.UnknownField, unknownField(name, known))
		}
	case *kind.Required:
		for _, name := range k.Missing {
			add(append(at, name), at, finding.MissingField, "is missing")
		}
	case *kind.PropertyNames:
		// The validator goes on writing to this error's own location.
		key := slices.Concat(around[1:], []string{path.Base(path.Dir(invalid.SchemaURL)), k.Property})
		add(key, key, finding.InvalidKey, badKey(resolved(rule), k.Property))
	default:
		add(at, at, finding.InvalidValue, badValue(resolved(rule), invalid.ErrorKind, valueAt(fleet, at)))
	}
	return all, nil
}

func resolved(rule *jsonschema.Schema) *jsonschema.Schema {
	if rule.Ref != nil && rule.Types == nil {
		return resolved(rule.Ref)
	}
	return rule
}

func unknownField(name string, known []string) string {
	if strings.Contains(strings.ToLower(name), "password") {
		return "unknown field; no password is ever a value, so put it in a Secret and name that in secretName"
	}
	return "unknown field" + finding.Suggest(name, known)
}

func badKey(rule *jsonschema.Schema, key string) string {
	if rule.MaxLength != nil && len(key) > *rule.MaxLength {
		return fmt.Sprintf("the key is longer than %d characters", *rule.MaxLength)
	}
	return "the key is not " + cmp.Or(rule.Title, "valid")
}

func badValue(rule *jsonschema.Schema, cause jsonschema.ErrorKind, value any) string {
	switch k := cause.(type) {
	case *kind.Type, *kind.InvalidJsonValue:
		return wrongType(rule, value)
	case *kind.Pattern:
		return shown(k.Got) + "is not " + cmp.Or(rule.Title, "of the form "+k.Want)
	case *kind.Enum:
		got, isText := k.Got.(string)
		if !isText {
			return wrongType(rule, value)
		}
		var allowed []string
		for _, want := range k.Want {
			allowed = append(allowed, fmt.Sprint(want))
		}
		return shown(got) + "is not one of " + strings.Join(allowed, ", ") + finding.Suggest(got, allowed)
	case *kind.Minimum, *kind.Maximum:
		if rule.Minimum != nil && rule.Maximum != nil {
			return fmt.Sprintf("%v is not from %s to %s", value, rule.Minimum.RatString(), rule.Maximum.RatString())
		}
	case *kind.MaxLength:
		return fmt.Sprintf("has %d characters, and the limit is %d", k.Got, k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("has %d items, and the limit is %d", k.Got, k.Want)
	case *kind.MaxProperties:
		return fmt.Sprintf("has %d entries, and the limit is %d", k.Got, k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("has %d items, and needs %d or more", k.Got, k.Want)
	}
	return cause.LocalizedString(message.NewPrinter(language.English))
}

// shown quotes a value only if it is too short to be a key and is not a URL
// with a password.
func shown(text string) string {
	if len(text) > 48 || strings.Contains(text, "@") {
		return ""
	}
	return fmt.Sprintf("%q ", text)
}

var typeWords = map[string]string{
	"string": "text", "integer": "a whole number", "number": "a number", "boolean": "true or false", "object": "a map", "array": "a list",
}

func wrongType(rule *jsonschema.Schema, value any) string {
	want := "another kind of value"
	if rule.Types != nil {
		want = typeWords[rule.Types.ToStrings()[0]]
	}
	switch value := value.(type) {
	case nil:
		return "is empty; give it " + want + ", or remove it"
	case int64, bool, document.Numeral:
		if want == typeWords["string"] {
			return fmt.Sprintf(`must be text; put it in quotes, as "%v"`, value)
		}
		if _, odd := value.(document.Numeral); odd && want == typeWords["integer"] {
			return fmt.Sprintf("%v is not a plain whole number; write it in decimal, without a leading zero", value)
		}
	case string:
		if want == typeWords["integer"] || want == typeWords["boolean"] {
			return "must be " + want + ", without quotes"
		}
	}
	return "must be " + want
}

func valueAt(value any, path []string) any {
	for _, step := range path {
		switch parent := value.(type) {
		case tree:
			value = parent[step]
		case []any:
			index, _ := strconv.Atoi(step)
			value = parent[index]
		}
	}
	return value
}
