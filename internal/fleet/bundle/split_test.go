package bundle

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testfleet"
)

// fleets stress each way in which an instance can grow too large.
var fleets = map[string]func(machines int) schemas.Values{
	"racks":    testfleet.Varied,
	"unracked": changed(func(m *schemas.Machine) { m.Attributes.Location = nil }),
	"one rack": changed(func(m *schemas.Machine) { m.Attributes.Location.Rack = schemas.Name(strings.Repeat("R_", 31) + "1") }),
	"user data": changed(func(m *schemas.Machine) {
		m.Instance.UserData = schemas.Script(strings.Repeat("\t<é> \"\\\n", 400))
	}),
}

func changed(change func(*schemas.Machine)) func(int) schemas.Values {
	return func(machines int) schemas.Values {
		fleet := testfleet.Plain(machines)
		for _, m := range fleet.Machines {
			change(&m)
		}
		return fleet
	}
}

// split returns the instances, and the instance of each machine.
func split(t *testing.T, fleet schemas.Values) ([]Instance, map[string]string) {
	t.Helper()
	read, err := values.Read([]string{testfleet.File(t, fleet, "json")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	valid, err := read.Validate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	instances, err := Split("dc1", valid)
	if err != nil {
		t.Fatal(err)
	}
	homes, count := map[string]string{}, 0
	for _, instance := range instances {
		for machine := range values.Get[values.Tree](instance.Values(), values.Machines) {
			homes[machine] = instance.Name
			count++
		}
	}
	if count != len(fleet.Machines) || len(homes) != count {
		t.Fatalf("%d machines are in the bundle %d times", len(fleet.Machines), count)
	}
	return instances, homes
}

func TestEachInstanceFitsASecretTwice(t *testing.T) {
	machines := 800
	if testing.Short() {
		machines = 100
	}
	for name, fleet := range fleets {
		instances, _ := split(t, fleet(machines))
		for _, instance := range instances {
			// This is how Timoni stores values.
			stored, err := json.Marshal(fmt.Sprint(cuecontext.New().Encode(instance.Values()).Eval()))
			if err != nil {
				t.Fatal(err)
			}
			if bound := textSize(instance.Values(), 0); len(stored) > bound || storedSize(instance) > budget {
				t.Errorf("%s: %s takes %d bytes, and the bound is %d", name, instance.Name, len(stored), bound)
			}
			if len(instance.Name) > 63 || validation.IsDNS1123Subdomain(instance.Name) != nil {
				t.Errorf("%s: Timoni refuses the name %s", name, instance.Name)
			}
		}
	}
}

func TestAddingMachinesMovesNoOther(t *testing.T) {
	for name, fleet := range fleets {
		sizes := []int{1, 39, 40, 41, 800, 801, 1500}
		if name == "one rack" {
			// Such a rack is split once, at a few hundred machines.
			sizes = sizes[4:]
		}
		if testing.Short() {
			sizes = sizes[:2]
		}
		var before map[string]string
		for _, size := range sizes {
			_, homes := split(t, fleet(size))
			for machine, home := range before {
				if homes[machine] != home {
					t.Fatalf("%s: at %d machines, %s moved from %s to %s", name, size, machine, home, homes[machine])
				}
			}
			before = homes
		}
	}
}
