package osconfig

import (
	"encoding/json"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testtool"
)

func TestTimoniRendersTheSame(t *testing.T) {
	timoni, fleet := testtool.OnPath(t, "timoni"), randomFleet(7, 20)
	for name, m := range fleet.Machines {
		m.Instance.UserDataTemplate = "#cloud-config\n{{ range $network, $ip := .addresses }}{{ $network }}: {{ $ip }}\n{{ end }}first: {{ or .ipv4 .ipv6 }}"
		fleet.Machines[name] = m
	}
	want := rendered(t, fleet)

	fleet.Output = "tinkerbell"
	file := testtool.WriteFile(t, "fleet.json", must(json.Marshal(schemas.ValuesFile{Values: fleet})))
	var built struct {
		Items []struct {
			Metadata metav1.ObjectMeta
			Spec     struct{ UserData schemas.Script }
		}
	}
	must(0, json.Unmarshal([]byte(testtool.Run(t, timoni, "build", "dc1", testtool.Root(), "-f", file, "-o", "json")), &built))
	if len(built.Items) != len(want) {
		t.Fatalf("Timoni gives %d objects", len(built.Items))
	}
	for i, got := range built.Items {
		if got.Metadata.Annotations[annotation] != want[i].config || got.Spec.UserData != want[i].Spec.Instance.UserData {
			t.Errorf("Timoni gives %v, want\n%s\n%s", got, want[i].config, want[i].Spec.Instance.UserData)
		}
	}
}
