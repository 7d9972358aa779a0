package fleet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

func read(t *testing.T, fleet schemas.Values) *values.Values {
	t.Helper()
	v, err := values.Read([]string{testfleet.Dir(t, fleet, "json")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func names(t *testing.T, fleet schemas.Values, bundle bool) ([]string, error) {
	t.Helper()
	return Render(t.Context(), read(t, fleet), Instance{Name: "dc1", Namespace: "metal", Bundle: bundle}, func(object module.Object) (string, error) {
		return values.Get[string](object, "metadata", "name"), nil
	})
}

func TestSlicesRenderEachMachineOnceInOrder(t *testing.T) {
	machines := 2*longestSlice + 1
	if testing.Short() {
		machines = longestSlice + 1
	}
	want := []string{"hardware.wrought.dev"}
	for i := range machines {
		want = append(want, string(testfleet.Name(i)))
	}
	for _, bundle := range []bool{false, true} {
		if got, err := names(t, testfleet.Varied(machines), bundle); err != nil || !slices.Equal(got, want) {
			t.Errorf("bundle %v: got %v, %v", bundle, got, err)
		}
	}
}

func TestANewMachineLeavesMostSlicesAsTheyWere(t *testing.T) {
	all := slices.Sorted(maps.Keys(testfleet.Plain(2000).Machines))
	after := slices.Collect(cut(all))
	for _, added := range []int{0, 700, 1999} {
		before := slices.Collect(cut(slices.Delete(slices.Clone(all), added, added+1)))
		changed := slices.DeleteFunc(slices.Clone(after), func(slice []schemas.ObjectName) bool {
			return slices.ContainsFunc(before, func(old []schemas.ObjectName) bool { return slices.Equal(old, slice) })
		})
		if len(changed) > 3 {
			t.Errorf("machine %d changes %d of %d slices", added, len(changed), len(after))
		}
	}
}

func TestClashesAreFoundAcrossSlices(t *testing.T) {
	testtool.Slow(t)
	const machines = 2*keysAtOnce + 2
	fleet := testfleet.Plain(machines)
	for _, m := range fleet.Machines {
		m.Attributes.Serial = "SAME"
	}
	_, err := names(t, fleet, true)
	findings, _ := errors.AsType[finding.List](err)
	if len(findings) != machines-1 {
		t.Fatalf("got %d findings, want %d: %.300v", len(findings), machines-1, err)
	}
	for i, f := range findings {
		if want := fmt.Sprint("serial SAME is also on ", testfleet.Name(i)); f.Message != want || f.Line == 0 || f.Other.Line == 0 {
			t.Fatalf("got %v, want %s", f, want)
		}
	}
}

func TestEveryMisspeltModelIsReportedAndTheFirstGetASuggestion(t *testing.T) {
	const machines = 2 * mostTypos
	fleet := testfleet.Plain(machines)
	fleet.Models = map[schemas.Name]schemas.AttributeValues{}
	for name, m := range fleet.Machines {
		m.Model = schemas.Name("mdoel-" + name)
		fleet.Machines[name], fleet.Models[schemas.Name("model-"+name)] = m, schemas.AttributeValues{}
	}
	_, err := names(t, fleet, false)
	if findings, _ := errors.AsType[finding.List](err); len(findings) != machines || strings.Count(err.Error(), "did you mean") != mostTypos {
		t.Errorf("got %d findings: %.300v", len(findings), err)
	}
}

func TestRenderDoesNotWaitForItsWorkWhenTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Render(ctx, read(t, testfleet.Plain(1)), Instance{Name: "dc1", Namespace: "metal"}, func(module.Object) (string, error) {
		cancel()
		<-t.Context().Done()
		return "", nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
