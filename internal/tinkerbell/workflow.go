package tinkerbell

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/kube"
)

// Install is what a Workflow says of one install.
type Install struct {
	Name  string
	State string
	// Action is the one that it stopped at, if any had started.
	Action string
}

type workflowSpec struct {
	HardwareRef string            `json:",omitempty"`
	HardwareMap map[string]string `json:",omitempty"`
}

// workflowStatus leaves out the actions' variables and messages, which may hold secrets.
type workflowStatus struct {
	State, TemplateRendering string
	CurrentState             struct{ ActionName string }
	Tasks                    []struct {
		AgentID string
		Actions []struct{ Name, State string }
	}
}

func readWorkflow(object *kube.Object) *Install {
	status := kube.Decode[workflowStatus](object.Status)
	workflow := &Install{Name: object.Name, State: plainState(status.State)}
	if status.TemplateRendering == "failed" {
		// It has no state then, and waits for the template to be mended.
		workflow.State = cmp.Or(workflow.State, "UNRENDERED")
	}
	for _, task := range status.Tasks {
		for _, action := range task.Actions {
			if slices.Contains([]string{"FAILED", "TIMEOUT", "RUNNING"}, plainState(action.State)) {
				workflow.Action = cmp.Or(workflow.Action, action.Name)
			}
		}
	}
	workflow.Action = cmp.Or(workflow.Action, status.CurrentState.ActionName)
	return workflow
}

// plainState drops the prefix of older releases.
func plainState(state string) string { return strings.TrimPrefix(state, "STATE_") }

// failure says how the Workflow, which may be nil, went wrong, or is empty.
func (w *Install) failure() string {
	if w == nil {
		return ""
	}
	how := map[string]string{"FAILED": "failed", "TIMEOUT": "timed out", "UNRENDERED": "could not render its template"}[w.State]
	switch {
	case how == "":
		return ""
	case w.Action == "":
		return fmt.Sprintf("the Workflow %s %s before its first action", w.Name, how)
	}
	return fmt.Sprintf("the Workflow %s %s at the action %s", w.Name, how, w.Action)
}

// TrimWorkflow drops what is never read, which is most of a Workflow.
func TrimWorkflow(workflow *kube.Object) (err error) {
	workflow.ManagedFields, workflow.Annotations = nil, nil
	if workflow.Spec, err = json.Marshal(kube.Decode[workflowSpec](workflow.Spec)); err == nil {
		workflow.Status, err = json.Marshal(kube.Decode[workflowStatus](workflow.Status))
	}
	return err
}
