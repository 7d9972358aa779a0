package delivery

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PoolLabel names a machine's pool.
const PoolLabel = "wrought.dev/pool"

// ApprovalKeys are the annotations that hold approvals.
type ApprovalKeys struct {
	Machine, Pool, CommandLine, Spent string
	SpentLimit                        int
}

// Approval returns those annotations.
func Approval() ApprovalKeys { return declared().Approval }

// Approved reports whether a write brings an approval that the object never had.
func Approved(before, after *metav1.ObjectMeta) bool {
	keys := Approval()
	isNew := func(key string) bool {
		text := after.Annotations[key]
		return text != "" && text != before.Annotations[key] && !slices.Contains(spent(before), text)
	}
	return isNew(keys.Machine) || isNew(keys.CommandLine) || isNew(keys.Pool) && before.Labels[PoolLabel] == after.Labels[PoolLabel]
}

// SpentAfter returns the annotation of spent approvals as a write must leave it,
// with the newest first.
func SpentAfter(before, after *metav1.ObjectMeta) string {
	keys, earlier := Approval(), spent(before)
	var texts []string
	for _, key := range []string{keys.Machine, keys.Pool} {
		if text := before.Annotations[key]; text != "" && text != after.Annotations[key] && !slices.Contains(earlier, text) {
			texts = append(texts, text)
		}
	}
	texts = append(texts, earlier...)
	return strings.Join(texts[:min(len(texts), keys.SpentLimit)], "\n")
}

func spent(object *metav1.ObjectMeta) []string {
	return strings.FieldsFunc(object.Annotations[Approval().Spent], func(r rune) bool { return r == '\n' })
}
