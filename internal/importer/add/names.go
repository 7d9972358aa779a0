package add

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/schemas"
)

// pattern is a template for names, such as {rack}-u{unit:2}.
type pattern string

var placeholder = regexp.MustCompile(`\{(\w+)(?::(\d))?\}`)

// counter is the placeholder for the lowest number that gives a free name.
const counter = "n"

func parsePattern(text string) (pattern, error) {
	known := append(slices.Sorted(maps.Keys(newArrival(finding.Position{}).placeholders())), counter)
	rest := pattern(text).fill(func(field string) (string, bool) { return "", slices.Contains(known, field) })
	if strings.ContainsAny(string(rest), "{}") {
		return "", fmt.Errorf("--name %q: a template's fields are {%s}, as in {rack}-u{unit:2}", text, strings.Join(known, "}, {"))
	}
	return pattern(text), nil
}

// fill replaces the placeholders that have a value, and pads each to its width.
func (p pattern) fill(valueOf func(field string) (string, bool)) pattern {
	return pattern(placeholder.ReplaceAllStringFunc(string(p), func(text string) string {
		parts := placeholder.FindStringSubmatch(text)
		value, has := valueOf(parts[1])
		if !has {
			return text
		}
		width, _ := strconv.Atoi(parts[2])
		return fmt.Sprintf("%0*s", width, value)
	}))
}

func (m *arrival) placeholders() map[string]string {
	at := m.location
	return map[string]string{
		"name": m.name, "site": string(at.Site), "rack": string(at.Rack), "slot": string(at.Slot), "unit": strings.TrimLeft(strconv.Itoa(int(at.Unit)), "0"),
		"serial": string(m.Attributes.Serial), "mac": strings.ReplaceAll(cmp.Or(m.bootMAC, cmp.Or(m.macs()...)), ":", ""),
		"model": string(m.Model), "pool": string(m.Pool),
	}
}

// defaultPattern names a machine by what stays true of it, so that no name depends on the other rows.
func (m *arrival) defaultPattern() (p pattern) {
	switch at := m.location; {
	case m.name != "":
		return "{name}"
	case at.Rack != "" && at.Unit != 0:
		if p = "{rack}-u{unit:2}"; at.Site != "" {
			p = "{site}-" + p
		}
		if at.Slot != "" {
			p += "-{slot}"
		}
		return p
	case folded(m.Attributes.Serial) != "":
		return "node-{serial}"
	}
	return "node-{mac}"
}

func (a *adder) nameMachines(given pattern) {
	added, next := map[string]*arrival{}, map[pattern]int{}
	inFleet := func(name string) bool {
		_, has := a.fleet.Machines[schemas.ObjectName(name)]
		return has
	}
	for _, m := range a.arrivals {
		values := m.placeholders()
		filled := cmp.Or(given, m.defaultPattern()).fill(func(field string) (string, bool) {
			if field != counter && values[field] == "" {
				a.report(m, finding.MissingField, "has no %s for --name", field)
			}
			if field == "name" {
				return strings.ReplaceAll(m.name, "_", "-"), true
			}
			return folded(values[field]), field != counter
		})
		for m.name = string(filled); placeholder.MatchString(string(filled)); {
			next[filled]++
			m.name = string(filled.fill(func(string) (string, bool) { return strconv.Itoa(next[filled]), true }))
			if !inFleet(m.name) && added[m.name] == nil {
				break
			}
		}
		const remedy = "mend the source, or pass a --name that tells them apart"
		if other := added[m.name]; other != nil {
			a.report(m, finding.Duplicate, "would have the same name as %s; %s", other.at, remedy)
		} else if inFleet(m.name) {
			a.report(m, finding.Duplicate, "would be named %s, which is another machine in the fleet; %s", m.name, remedy)
		}
		added[m.name] = m
	}
}

// locate spells a site and a rack as the fleet does, so that R07 and r07 are one rack.
func (a *adder) locate(m *arrival) {
	if a.places == nil {
		a.places = map[string]schemas.Name{}
		for _, name := range slices.Sorted(maps.Keys(a.fleet.Machines)) {
			if attributes := a.fleet.Machines[name].Attributes; attributes != nil && attributes.Location != nil {
				a.spelling("site", attributes.Location.Site)
				a.spelling("rack", attributes.Location.Rack)
			}
		}
	}
	m.location.Site = a.spelling("site", cmp.Or(schemas.Name(a.Site), m.location.Site))
	m.location.Rack = a.spelling("rack", cmp.Or(schemas.Name(a.Rack), m.location.Rack))
}

// spelling returns the first that a place was given.
func (a *adder) spelling(kind string, typed schemas.Name) schemas.Name {
	key := kind + " " + folded(typed)
	a.places[key] = cmp.Or(a.places[key], schemas.Name(dashed(string(typed))))
	return a.places[key]
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// dashed has dashes for spaces.
func dashed(text string) string { return strings.Join(strings.Fields(text), "-") }

// folded is text as a part of a machine's name.
func folded[T ~string](text T) string {
	return strings.Trim(notAlphanumeric.ReplaceAllString(strings.ToLower(string(text)), "-"), "-")
}
