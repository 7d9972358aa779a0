// Package add writes the values of machines that are new to a fleet.
//
// [ReadSheet] or [ReadDiscovered] yields a Delivery. [Add] then takes each of its
// machines through these files:
//
//	known      skips it, if the fleet has it
//	models     gives it a model, or drafts one from what the installer saw
//	ports      names its ports as its model and pool do, and picks the one that boots
//	names      names it
//	addresses  gives it its addresses
//	sites      notes a missing site, or another site's network
//	check      has the fleet's own checks judge the result
package add

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/netip"
	"reflect"
	"slices"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/valuesfile"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// Options are the user's choices. Each wins over what the source says.
type Options struct {
	Model, Pool, Site, Rack string
	// Name is a template such as {rack}-u{unit:2}.
	Name string
	// Networks are each NAME, or NAME=LINK.
	Networks                   []string
	BMCNetwork                 string
	BootInterface, InstallDisk string
}

// Delivery is the machines of a source, in its order.
type Delivery struct {
	arrivals []*arrival
	notes    finding.List
}

// arrival is one machine, from what its source says to its values.
type arrival struct {
	schemas.Machine
	at   finding.Position
	name string
	// location and bmc join the attributes at the end, unless they are empty.
	location schemas.Location
	bmc      schemas.BMCValues

	ports []port
	// bootMAC is set if the source knows which port boots.
	bootMAC string
	// addresses are those that the source gives.
	addresses []netip.Addr
	// seen is nil for a row of a sheet.
	seen *tinkerbell.Discovery
}

func newArrival(at finding.Position) *arrival {
	return &arrival{at: at, Machine: schemas.Machine{Attributes: &schemas.AttributeValues{}, Instance: &schemas.InstanceValues{}}}
}

// Result is what there is to show, also beside an error.
type Result struct {
	// File is empty if no machine is new, or on any error but a choice that is left to the user.
	File  []byte
	Notes finding.List
}

// adder is one run of Add.
type adder struct {
	Options
	fleet    schemas.Values
	arrivals []*arrival
	drafts   map[schemas.Name]schemas.AttributeValues
	// places has the fleet's spelling of each site and rack.
	places map[string]schemas.Name

	notes, findings finding.List
	noted           map[string]bool
}

// Add returns the values file of the new machines. existing was read from paths.
func Add(ctx context.Context, existing *values.Values, paths []string, delivery *Delivery, options Options) (result Result, err error) {
	valid, err := existing.Validate(ctx)
	if err != nil {
		return result, err
	}
	a := &adder{Options: options, fleet: valid.Values, notes: delivery.notes, noted: map[string]bool{}, drafts: map[schemas.Name]schemas.AttributeValues{}}
	if mistakes := existing.Findings(nil); len(mistakes) > 0 {
		err = mistakes
	} else {
		err = a.complete(delivery.arrivals)
	}
	if result.Notes = a.notes; err != nil {
		// The fleet's own mistakes come first, since they may be the cause.
		return result, cmp.Or(fleet.Vet(ctx, existing), err)
	}
	if len(a.arrivals) == 0 {
		result.Notes = append(result.Notes, note("there is no new machine"))
		return result, nil
	}

	var file bytes.Buffer
	if err := valuesfile.Write(&file, a.values()); err != nil {
		return result, err
	}
	printable, err := a.check(ctx, file.Bytes(), paths, existing.Cache)
	if printable {
		result.File = file.Bytes()
	}
	return result, err
}

// complete runs the steps, each only if those before it found nothing wrong.
func (a *adder) complete(arrivals []*arrival) error {
	pattern, err := parsePattern(a.Name)
	if err := cmp.Or(err, a.checkOptions()); err != nil {
		return err
	}
	a.arrivals = a.skipKnown(arrivals)
	for _, m := range a.arrivals {
		a.choosePool(m)
		a.chooseModel(m)
		a.chooseInstallDisk(m)
		a.namePorts(m)
		a.locate(m)
	}
	if len(a.findings) == 0 {
		a.nameMachines(pattern)
	}
	if len(a.findings) == 0 {
		err = a.assignAddresses()
		a.noteSites()
	}
	if len(a.findings) > 0 {
		return foldAlike(a.findings)
	}
	return err
}

func (a *adder) checkOptions() error {
	return cmp.Or(
		mustHave(a.fleet.Models, "--model", "model", a.Model), mustHave(a.fleet.Pools, "--pool", "pool", a.Pool),
		a.checkNetworks(), mustBeName("--site", a.Site), mustBeName("--rack", a.Rack),
	)
}

// mustHave refuses a flag that names what a section lacks.
func mustHave[T any](section map[schemas.Name]T, flag, noun, name string) error {
	if _, has := section[schemas.Name(name)]; has || name == "" {
		return nil
	}
	var names []string
	for name := range section {
		names = append(names, string(name))
	}
	return fmt.Errorf("%s: the fleet has no %s %q%s", flag, noun, name, finding.Suggest(name, names))
}

func mustBeName(flag, text string) error {
	if text != "" && !nameForm.Fits(text) {
		return fmt.Errorf("%s: %q is not %s", flag, text, nameForm.Title)
	}
	return nil
}

func (a *adder) choosePool(m *arrival) {
	typed := cmp.Or(schemas.Name(a.Pool), m.Pool)
	if _, exact := a.fleet.Pools[typed]; exact || typed == "" {
		m.Pool = typed
		return
	}
	names := slices.Sorted(maps.Keys(a.fleet.Pools))
	if at := slices.IndexFunc(names, func(name schemas.Name) bool { return folded(name) == folded(typed) }); at >= 0 {
		m.Pool = names[at]
		return
	}
	a.report(m, finding.InvalidValue, "the row's pool is none of the fleet's; mend it, or pass --pool")
}

// poolOf returns the instance data that a machine starts from.
func (a *adder) poolOf(m *arrival) *schemas.InstanceValues {
	return cmp.Or(a.fleet.Pools[m.Pool].Instance, &schemas.InstanceValues{})
}

func (a *adder) values() schemas.Values {
	machines := map[schemas.ObjectName]schemas.Machine{}
	for _, m := range a.arrivals {
		m.Attributes.Location, m.Attributes.BMC, m.Instance = unlessZero(&m.location), unlessZero(&m.bmc), unlessZero(m.Instance)
		machines[schemas.ObjectName(m.name)] = m.Machine
	}
	return schemas.Values{Models: a.drafts, Machines: machines}
}

func unlessZero[T any](value *T) *T {
	if reflect.ValueOf(*value).IsZero() {
		return nil
	}
	return value
}

// put adds to a map that may be nil.
func put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}

// report quotes no cell of a sheet, which may be a password that has strayed.
func (a *adder) report(m *arrival, code finding.Code, format string, args ...any) {
	a.findings = append(a.findings, finding.At(m.at, code, format, args...))
}

func note(format string, args ...any) finding.Finding {
	return finding.At(finding.Position{}, finding.Note, format, args...)
}

// noteOnce is for what may hold for many machines.
func (a *adder) noteOnce(format string, args ...any) {
	if next := note(format, args...); !a.noted[next.Message] {
		a.notes, a.noted[next.Message] = append(a.notes, next), true
	}
}
