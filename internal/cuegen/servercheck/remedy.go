package servercheck

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// remedies are tried in order against the server's whole error, field path included.
var remedies = []struct {
	when   *regexp.Regexp
	remedy string
}{
	{regexp.MustCompile(`Forbidden: .*cost`), "bound the lists, maps and strings that the rule reads, and those around it, with MaxItems, MaxProperties and MaxLength"},
	{regexp.MustCompile(`compilation failed`), "correct the CEL; it names fields as JSON does, and self is the value that carries the rule"},
	{regexp.MustCompile(`\.default[.:\[]`), "change the default, or the constraint that it breaks"},
	{regexp.MustCompile(`\.pattern:`), "write the pattern in RE2, which has no lookaround and no backreferences, or use a CEL rule"},
	{regexp.MustCompile(`\.uniqueItems:`), "use listType=set"},
	{regexp.MustCompile(`list-map-keys: Required`), "name each key field with listMapKey"},
	{regexp.MustCompile(`\.type: Required`), "a CRD cannot hold a recursive or untyped value; mark the field Schemaless and PreserveUnknownFields, or give it a Type"},
	{regexp.MustCompile(`api-approved`), "add the annotation, in Go with +kubebuilder:metadata:annotations"},
	{regexp.MustCompile(`exactly one version marked as storage`), "keep storageversion on one version"},
}

// explain words a refusal without the schema dump that the server puts in some.
func explain(refusal *field.Error) string {
	short := *refusal
	switch short.BadValue.(type) {
	case string, bool, int32, int64, float64:
	default:
		short.BadValue = field.OmitValueType{}
	}
	// CEL follows its message with lines that draw an arrow under the rule.
	message, _, _ := strings.Cut(short.ErrorBody(), "\n")
	message, _, _ = strings.Cut(message, " (try simplifying")
	for _, entry := range remedies {
		if entry.when.MatchString(refusal.Field + ": " + refusal.Type.String() + ": " + refusal.Detail) {
			return message + "\n\tremedy: " + entry.remedy
		}
	}
	return message
}

func isAboutCost(refusal *field.Error) bool {
	return refusal.Type == field.ErrorTypeForbidden && strings.Contains(refusal.Detail, "cost")
}
