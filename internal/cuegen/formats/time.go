package formats

import "time"

const (
	leapYear = `(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)`
	date     = `(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|` + leapYear + `-02-29)`
)

// DurationUnit is a unit of the duration format. Its letters may be in either case.
type DurationUnit struct {
	// Symbols must be the whole word, while Prefix need only start it.
	Symbols []string
	Prefix  string
	Length  time.Duration
}

// DurationUnits lists the units.
var DurationUnits = []DurationUnit{
	{[]string{"ns"}, "nano", time.Nanosecond},
	{[]string{"us", "µs"}, "micro", time.Microsecond},
	{[]string{"ms"}, "milli", time.Millisecond},
	{[]string{"s"}, "sec", time.Second},
	{[]string{"m"}, "min", time.Minute},
	{[]string{"h", "hr"}, "hour", time.Hour},
	{[]string{"d"}, "day", 24 * time.Hour},
	{[]string{"w", "wk"}, "week", 7 * 24 * time.Hour},
}

// duration matches Go's durations, and any text in which a number is followed by a unit.
func duration() string {
	var symbols, prefixes []string
	for _, unit := range DurationUnits {
		for _, symbol := range unit.Symbols {
			symbols = append(symbols, anyCase(symbol))
		}
		prefixes = append(prefixes, anyCase(unit.Prefix))
	}
	return whole(`[-+]?(0|((\d+\.?\d*|\.\d+)([nuµμm]?s|m|h))+)`) +
		`|\d` + space + `*` + either(either(symbols...)+`([^A-Za-zµ]|$)`, either(prefixes...))
}
