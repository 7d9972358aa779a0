package plan

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"wrought.dev/wrought/internal/cluster/kube"
)

const versionLabel = "app.kubernetes.io/version"

// newer says why the live CRD must not be replaced by ours, or is empty.
// Replacing it would drop from every machine the fields that ours lacks.
func newer(live, ours *kube.Object) string {
	liveRelease, ourRelease := release(live), release(ours)
	if liveRelease != nil && ourRelease != nil && !liveRelease.EqualTo(ourRelease) {
		if ourRelease.LessThan(liveRelease) {
			return fmt.Sprintf("it is from release %s and this is %s", liveRelease, ourRelease)
		}
		return ""
	}
	known := vocabulary(ours)
	for _, word := range slices.Sorted(maps.Keys(vocabulary(live))) {
		if !known[word] {
			return "it has " + word + " and this one does not"
		}
	}
	return ""
}

// release is nil for a build from a clone, whose age is unknown.
func release(crd *kube.Object) *version.Version {
	parsed, err := version.ParseSemantic(crd.Labels[versionLabel])
	if err != nil || parsed.Major()+parsed.Minor()+parsed.Patch() == 0 {
		return nil
	}
	return parsed
}

// vocabulary is every version, field and choice of value that a CRD has.
func vocabulary(crd *kube.Object) map[string]bool {
	words := map[string]bool{}
	var add func(path string, schema *kube.Schema)
	add = func(path string, schema *kube.Schema) {
		if schema == nil {
			return
		}
		words[path] = true
		for _, choice := range schema.Enum {
			words[fmt.Sprintf("%s: %v", path, choice)] = true
		}
		for name, property := range schema.Properties {
			add(path+"."+name, property)
		}
		add(path+"[]", schema.Items)
		add(path+".*", schema.AdditionalProperties)
	}
	for version, schema := range kube.SchemasOf(crd) {
		add(version, schema)
	}
	return words
}
