package machine

import (
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

func TestABMCThatRufioNeverReportsOnIsAFault(t *testing.T) {
	m := Machine{
		Tinkerbell: testobject.Parse(t, tinkerbell.Hardware, "spec: {bmcRef: {name: b}}"),
		BMC:        testobject.Parse(t, tinkerbell.BMC, "spec: {connection: {authSecretRef: {namespace: metal, name: login}}}"),
	}
	for age, want := range map[time.Duration]string{time.Second: "Ready", 2 * time.Minute: "BMCNotReported"} {
		m.BMC.CreationTimestamp.Time = time.Now().Add(-age)
		ready := meta.FindStatusCondition(m.Status(InSync).Conditions, "Ready")
		if due := m.BMCHealth().ReportDue; ready.Reason != want || (due > 0) != (want == "Ready") || strings.Contains(ready.Message, "metal/login") == (want == "Ready") {
			t.Errorf("after %v: got %+v and a report due in %v, want %s", age, ready, due, want)
		}
	}
}
