package servercheck

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/cuegen/model"
)

var pathElement = regexp.MustCompile(`\[([^\]]*)\]|([^.\[]+)`)

// hoisted are the per-version fields that the server moves up to spec when all versions agree.
var hoisted = map[string]string{
	"validation":               "schema",
	"subresources":             "subresources",
	"additionalPrinterColumns": "additionalPrinterColumns",
	"selectableFields":         "selectableFields",
}

// locate turns the server's field path into a position, and a name that the author knows.
func locate(resource model.Resource, fieldPath string) (model.Position, string) {
	var path []string
	for _, match := range pathElement.FindAllStringSubmatch(fieldPath, -1) {
		path = append(path, match[1]+match[2])
	}
	if len(path) > 1 && hoisted[path[1]] != "" {
		path = slices.Concat([]string{"spec", "versions", "0", hoisted[path[1]]}, path[2:])
	}
	const schemaDepth = 5 // spec.versions[i].schema.openAPIV3Schema
	if len(path) >= schemaDepth && path[1] == "versions" && path[3] == "schema" {
		i, _ := strconv.Atoi(path[2]) // the server wrote it
		if version := resource.CRD.Spec.Versions[i]; version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			position, subject := locateInSchema(version.Schema.OpenAPIV3Schema, resource.Schemas[version.Name], path[schemaDepth:])
			return position, cmp.Or(strings.TrimPrefix(subject, "."), resource.CRD.Spec.Names.Kind)
		}
	}
	return resource.Locate(path), fieldPath
}

func locateInSchema(props *model.Props, origin model.Origin, path []string) (model.Position, string) {
	descend := func(step string, props *model.Props, origin model.Origin, rest []string) (model.Position, string) {
		position, subject := locateInSchema(props, origin, rest)
		return position, step + subject
	}
	switch {
	case len(path) == 0:
		return origin.Position(""), ""
	case path[0] == "properties" && len(path) > 1:
		return descend("."+path[1], new(props.Properties[path[1]]), origin.Field(path[1]), path[2:])
	case path[0] == "items" && props.Items != nil && props.Items.Schema != nil:
		return descend("[*]", props.Items.Schema, origin.Element(), path[1:])
	case path[0] == "additionalProperties" && props.AdditionalProperties != nil && props.AdditionalProperties.Schema != nil:
		return descend(".*", props.AdditionalProperties.Schema, origin.Element(), path[1:])
	case path[0] == "x-kubernetes-validations" && len(path) > 1:
		if i, err := strconv.Atoi(path[1]); err == nil && i < len(props.XValidations) {
			return origin.RulePosition(props.XValidations[i].Rule), ""
		}
	case path[0] == "allOf" && len(path) > 2:
		return origin.Position(path[2]), ": " + strings.Join(path, ".")
	}
	return origin.Position(path[0]), ": " + strings.Join(path, ".")
}
