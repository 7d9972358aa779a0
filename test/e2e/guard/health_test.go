package guard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	lua "github.com/yuin/gopher-lua"
	"sigs.k8s.io/yaml"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func example(t *testing.T, name string, document int) *Object {
	text, err := os.ReadFile(filepath.Join(testtool.Root(), "examples", "gitops", name))
	Equal(t, "reading "+name, err, nil)
	object := new(Object)
	Equal(t, "parsing "+name, yaml.Unmarshal([]byte(strings.Split(string(text), "---\n")[document]), object), nil)
	return object
}

// fluxHealth evaluates the example's expressions in Flux's order. Flux takes an
// error, as on a Hardware without a status, for a reason to wait.
func fluxHealth(t *testing.T, hardware *Object) string {
	env, err := cel.NewEnv(cel.Variable("metadata", cel.DynType), cel.Variable("status", cel.DynType))
	Equal(t, "the CEL environment", err, nil)
	for _, step := range [][2]string{{"failed", "Degraded"}, {"current", "Healthy"}} {
		ast, issues := env.Compile(Field(example(t, "flux.yaml", 0), "spec", "healthCheckExprs", 0, step[0]).(string))
		Equal(t, "compiling "+step[0], issues.Err(), nil)
		program, err := env.Program(ast)
		Equal(t, "planning "+step[0], err, nil)
		if result, _, err := program.Eval(hardware.Object); err == nil && result.Value() == true {
			return step[1]
		}
	}
	return "Progressing"
}

// argoHealth runs the example's script in the interpreter that Argo CD uses.
func argoHealth(t *testing.T, hardware *Object) string {
	state := lua.NewState()
	defer state.Close()
	state.SetGlobal("obj", toLua(state, hardware.Object))
	Equal(t, "the script", state.DoString(Field(example(t, "argocd.yaml", 1), "data", "resource.customizations.health.wrought.dev_Hardware").(string)), nil)
	return state.GetField(state.Get(-1), "status").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, member := range value {
			table.RawSetString(key, toLua(state, member))
		}
	}
	return table
}

func TestTheExamplesHealthChecks(t *testing.T) {
	r := New(t, start(t), "wrought", 1)
	require := func(want string) {
		t.Helper()
		hardware := r.Get(Hardware, N(0))
		Equal(t, "the health in Flux and Argo CD", []string{fluxHealth(t, hardware), argoHealth(t, hardware)}, []string{want, want})
	}
	applyAs(r, "kustomize-controller", markAsFlux)
	require("Progressing")

	RunController(r)
	AwaitSynced(r)
	r.SetStatus(BMC, "bmc-"+N(0), "rufio", `{conditions: [{type: Contactable, status: "False"}]}`)
	AwaitReason(r, N(0), "Ready", "BMCUnreachable")
	require("Healthy")

	r.Claim(N(0), "cp")
	AwaitStatus(r, N(0), "phase", "Claimed")
	r.Machine(0).Instance.Hostname = "new"
	applyAs(r, "kustomize-controller", markAsFlux)
	AwaitReason(r, N(0), "Synced", "InUse")
	require("Degraded")
}
