package write

import (
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

// managed returns managedFields in which each manager has some fields, as YAML.
func managed(managersAndFields ...string) string {
	var entries []string
	for i := 0; i < len(managersAndFields); i += 2 {
		operation := map[bool]string{true: "Apply", false: "Update"}[managersAndFields[i] == "timoni"]
		entries = append(entries, fmt.Sprintf("{manager: %s, operation: %s, fieldsType: FieldsV1, fieldsV1: %s}", managersAndFields[i], operation, managersAndFields[i+1]))
	}
	return "managedFields: [" + strings.Join(entries, ", ") + "]"
}

func changesOf(edit *Edit) string {
	var changes []string
	for _, c := range edit.Changes {
		changes = append(changes, fmt.Sprintf("%s: %v to %v", c.Field, c.Old, c.New))
	}
	return strings.Join(changes, "; ")
}

func TestPrepareKeepsState(t *testing.T) {
	const (
		claimed     = "labels: {v1alpha1.tinkerbell.org/ownerName: cp}, "
		provisioned = `v1alpha1.tinkerbell.org/provisioned: "true"`
		always      = "wrought.dev/netboot: always"
	)
	ports := func(netboot string) string { return "spec: {interfaces: [{dhcp: {mac: a}, netboot: " + netboot + "}]}" }
	ours := managed("timoni", `{"f:spec": {"f:interfaces": {}, "f:userData": {}}}`)

	for name, c := range map[string]struct{ live, desired, want string }{
		"arming":                {"metadata: {" + ours + "}, " + ports("{allowPXE: true}"), ports("{}"), ""},
		"a claimant's data":     {"metadata: {" + claimed + ours + "}, spec: {userData: join}", "spec: {userData: git}", ""},
		"Git's data once free":  {"metadata: {" + ours + "}, spec: {userData: join}", "spec: {userData: git}", "spec.userData: join to git"},
		"a zero that went":      {"metadata: {" + ours + "}, spec: {interfaces: [{dhcp: {}}]}", "spec: {interfaces: [{dhcp: {uefi: false}}]}", ""},
		"a discovered port":     {"metadata: {labels: {tinkerbell.org/auto-discovered: x}, " + ours + "}, " + ports("null"), ports("{}"), "spec.interfaces[0].netboot.allowPXE: <nil> to true"},
		"always once installed": {"metadata: {annotations: {" + always + ", " + provisioned + "}, " + ours + "}, " + ports("{allowPXE: true}"), "metadata: {annotations: {" + always + "}}, " + ports("{allowPXE: true}"), "spec.interfaces[0].netboot.allowPXE: true to false"},
		"steering and drift": {
			"metadata: {annotations: {tinkerbell.org/refresh-inventory: x, note: x}, " +
				managed("timoni", `{"f:spec": {}}`, "kubectl-annotate", `{"f:metadata": {"f:annotations": {"f:tinkerbell.org/refresh-inventory": {}, "f:note": {}}}}`) + "}",
			"", "metadata.annotations.note: x to <nil>",
		},
		"a tracking mark of any owner": {"metadata: {annotations: {meta.helm.sh/release-name: x}, " + ours + "}", "", "metadata.annotations.meta.helm.sh/release-name: x to <nil>"},
	} {
		edit, err := Prepare(Timoni, testobject.Parse(t, tinkerbell.Hardware, "{"+c.desired+"}"), testobject.Parse(t, tinkerbell.Hardware, "{"+c.live+"}"))
		if err != nil || changesOf(edit) != c.want {
			t.Errorf("%s: got %q, %v, want %q", name, changesOf(edit), err, c.want)
		}
	}
}

func TestUndoesAnApply(t *testing.T) {
	const field = `{"f:spec": {"f:a": {}}}`
	parse := func(text string) *kube.Object { return testobject.Parse(t, kube.Hardware, text) }
	for manager, want := range map[string]bool{"timoni": true, "kubectl-edit": false, "controller": false} {
		edit, err := Prepare(Timoni, parse("spec: {a: mine}"), parse("{metadata: {"+managed(manager, field)+"}, spec: {a: theirs}}"))
		if err != nil {
			t.Fatal(err)
		}
		since, _ := edit.UndoesAnApply(parse("spec: {a: old}"))
		before, _ := edit.UndoesAnApply(parse("spec: {a: theirs}"))
		if since != want || before {
			t.Errorf("%s: a write since the plan gives %v, and one before it %v", manager, since, before)
		}
	}
}

func TestCensor(t *testing.T) {
	object := testobject.Parse(t, tinkerbell.Hardware, `spec: {userData: "password: hunter2\nkey: a1-b2-c3-d4"}`)
	got := Censor(apierrors.NewBadRequest(`line 1 of "...hunter2\nkey: a1-b..." is weak, as is hunter2`), object).Error()
	if want := `line 1 of "...(hidden)..." is weak, as is(hidden)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Flux applies a Deployment with an empty strategy, and so owns that.
func TestDefaultsInAnOwnedStructAreNoChange(t *testing.T) {
	deployment := kube.Kind{Group: "apps", Version: "v1", Kind: "Deployment"}
	live := "{metadata: {" + managed("timoni", `{"f:spec": {"f:replicas": {}, "f:strategy": {}}}`) + "}, spec: {replicas: 1, strategy: {type: RollingUpdate}}}"
	edit, err := Prepare(Timoni, testobject.Parse(t, deployment, "spec: {replicas: 1}"), testobject.Parse(t, deployment, live))
	if err != nil || changesOf(edit) != "" {
		t.Errorf("got %q, %v", changesOf(edit), err)
	}
}
