package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/fleet/values"
)

// Rack is the machines that name one site and rack.
type Rack struct {
	Site string `json:"site,omitempty"`
	Name string `json:"name"`
	// Units is the rack's height.
	Units int `json:"units"`
	// FreeUnits are those that no machine fills, from the bottom up.
	FreeUnits []int `json:"freeUnits"`
	// Machines go from the bottom up, after those without a unit.
	Machines []Mounted `json:"machines"`

	selected bool
}

// Mounted is a machine in a rack.
type Mounted struct {
	Name string `json:"name"`
	// Unit is the lowest that it fills, or 0 if the values do not say.
	Unit         int    `json:"unit,omitempty"`
	Height       int    `json:"height"`
	Slot         string `json:"slot,omitempty"`
	Pool         string `json:"pool,omitempty"`
	Model        string `json:"model,omitempty"`
	OutOfService string `json:"outOfService,omitempty"`
}

// Top is the highest unit that the machine fills.
func (m Mounted) Top() int { return m.Unit + m.Height - 1 }

// Racks returns the racks that a term names as rack, site or site/rack, in order.
// A selector picks those of its machines, and whole. The values have no racks, so
// each is taken to have so many units, or more if a machine stands higher.
func Racks(ctx context.Context, v *values.Values, q Query, units int) (Answer[Rack], error) {
	if len(q.terms) > 0 {
		var words []string
		for _, term := range q.terms {
			words = append(words, term[strings.LastIndex(term, "/")+1:])
		}
		Query{terms: words}.narrowToTerms(v)
	}
	machines, err := render(ctx, v)
	if err != nil {
		return Answer[Rack]{}, err
	}

	racks, unracked := q.byRack(machines)
	racks = slices.DeleteFunc(racks, func(r Rack) bool { return !r.selected })
	for i := range racks {
		racks[i].measure(units)
	}
	a := answer(q, "rack", racks, func(term string) []int {
		return indexesOf(racks, func(r Rack) bool { return isAny(term, r.Name, r.Site, r.Site+"/"+r.Name) })
	})
	if len(unracked) > 0 {
		a.Note = fmt.Sprint("in no rack: ", term.Some(unracked, 3))
	}
	return a, nil
}

// byRack also returns the names of the machines that the query picks and that have no rack.
func (q Query) byRack(machines []Machine) (racks []Rack, unracked []string) {
	slices.SortStableFunc(machines, func(x, y Machine) int {
		a, b := x.Location(), y.Location()
		return cmp.Or(naturally(a.Site, b.Site), naturally(a.Rack, b.Rack), cmp.Compare(a.Unit, b.Unit), naturally(a.Slot, b.Slot))
	})
	for _, m := range machines {
		at := m.Location()
		site, name := string(at.Site), string(at.Rack)
		if name == "" {
			if q.selects(m) && (len(q.terms) == 0 || slices.ContainsFunc(q.terms, func(term string) bool { return isAny(term, site) })) {
				unracked = append(unracked, m.Name)
			}
			continue
		}
		if last := len(racks) - 1; last < 0 || racks[last].Site != site || racks[last].Name != name {
			racks = append(racks, Rack{Site: site, Name: name})
		}
		rack := &racks[len(racks)-1]
		rack.selected = rack.selected || q.selects(m)
		rack.Machines = append(rack.Machines, Mounted{
			Name: m.Name, Unit: int(at.Unit), Height: int(max(m.Spec.Attributes.Height, 1)), Slot: string(at.Slot),
			Pool: m.Pool(), Model: m.Model(), OutOfService: string(m.Spec.Instance.OutOfService),
		})
	}
	return racks, unracked
}

// naturally puts r2 before r10.
func naturally[Name ~string](a, b Name) int {
	return sortorder.NaturalCompare(string(a), string(b))
}

func (r *Rack) measure(units int) {
	r.Units, r.FreeUnits = units, []int{}
	filled := map[int]bool{}
	for _, m := range r.Machines {
		for unit := m.Unit; m.Unit > 0 && unit <= m.Top(); unit++ {
			filled[unit], r.Units = true, max(r.Units, unit)
		}
	}
	for unit := 1; unit <= r.Units; unit++ {
		if !filled[unit] {
			r.FreeUnits = append(r.FreeUnits, unit)
		}
	}
}

// Bay is a run of units that is free, or that holds a machine or a chassis of them.
type Bay struct {
	Bottom, Top int
	Machines    []Mounted
}

// Bays returns all of the rack's units from the top down, and the machines without a unit.
func (r Rack) Bays() (bays []Bay, unplaced []Mounted) {
	top := 0
	freeUpTo := func(unit int) {
		if unit > top {
			bays = append(bays, Bay{Bottom: top + 1, Top: unit})
		}
	}
	for _, m := range r.Machines {
		if m.Unit == 0 {
			unplaced = append(unplaced, m)
			continue
		}
		if m.Unit > top {
			freeUpTo(m.Unit - 1)
			bays = append(bays, Bay{Bottom: m.Unit})
		}
		top = max(top, m.Top())
		bay := &bays[len(bays)-1]
		bay.Top, bay.Machines = top, append(bay.Machines, m)
	}
	freeUpTo(r.Units)
	slices.Reverse(bays)
	return bays, unplaced
}
