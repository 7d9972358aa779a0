package values_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

func TestASliceHasWhatItsMachinesUseAsItIsWritten(t *testing.T) {
	const used = `values:
  waitForSync: false
  networks:
    lan: {cidr: 10.0.0.0/24, onLink: false}
  pools:
    p: {instance: {userData: a, tags: [a], interfaces: {eth0: {addresses: {lan: 10.0.0.2}}}}}
  machines:
    a: {pool: p, instance: {userData: "", tags: []}}
`
	fleet, err := read(t, "all.yaml", used+"    b: {model: m}\n  models: {m: {}, spare: {}}\n").Validate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(read(t, "used.yaml", used).Tree, fleet.Slice([]schemas.ObjectName{"a"})); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]values.Tree{{"waitForSync": false, "models": values.Tree{"spare": values.Tree{}}}}, fleet.Unused(10)); diff != "" {
		t.Error(diff)
	}
}

func TestAFindingIsWhereItsFieldIsWritten(t *testing.T) {
	v := read(t, "a.yaml", `values:
  pools:
    p: {labels: {shared: x}}
  machines:
    a.b:
      pool: p
      labels: {c.d: x}
    a: {labels: {c: x}}
`)
	for line, path := range map[int]finding.Path{
		3: {"machines", "a.b", "labels", "shared"},
		5: {"machines", "a.b", "instance", "id"},
		7: {"machines", "a.b", "labels", "c.d"},
		8: {"machines", "a", "labels", "c"},
	} {
		got := v.Findings(finding.List{finding.In(path, finding.InvalidValue, "is wrong")})
		if len(got) != 1 || got[0].Line != line || got[0].Machine != path[1] || !got[0].Field.Is(path[2:]...) {
			t.Errorf("%v: got %v, want line %d", path, got, line)
		}
	}
}

func TestASectionThatIsNoMapIsNamed(t *testing.T) {
	got := read(t, "a.yaml", "values:\n  machines: [a]\n").Findings(nil)
	if len(got) != 1 || got[0].Line != 2 || !got[0].Field.Is("machines") {
		t.Errorf("got %v", got)
	}
}
