package sheet

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"
)

// Column is one that the caller knows. Any other may hold passwords.
type Column struct {
	// Name is as ColumnName spells it.
	Name     string
	Required bool
	// MarksHeader says, for a Layout with Find, that a line which names the column is the header.
	MarksHeader bool
	// Extra says that no machine needs the column, so a name near it is no typo.
	Extra bool
	// Secret cells are handed on as they are, and have no Form.
	Secret bool
	Form   Form
}

// Form tells a column's cells from a password that has strayed there. The
// fleet's checks still judge each value.
type Form struct {
	// Title completes "is not".
	Title string
	Fits  func(cell string) bool
	// Telling says that no part of a password fits, so a cell that does is in its place.
	Telling bool
}

// The forms that any sheet of machines has.
var (
	MAC = Form{Title: "a MAC address such as 02:00:00:00:00:01", Telling: true, Fits: func(cell string) bool {
		return parseMAC(cell) != nil
	}}
	IP = Form{Title: "an IP address such as 10.0.0.1", Telling: true, Fits: func(cell string) bool {
		_, err := netip.ParseAddr(cell)
		return err == nil
	}}
	Text = Form{Title: "one line of up to 253 characters", Fits: func(cell string) bool {
		return len(cell) <= 253 && !strings.ContainsFunc(cell, unicode.IsControl)
	}}
)

func parseMAC(cell string) net.HardwareAddr {
	for _, spelling := range []string{strings.ReplaceAll(cell, ".", ":"), strings.ReplaceAll(cell, "-", "."), cell} {
		if mac, _ := net.ParseMAC(spelling); len(mac) == 6 {
			return mac
		}
	}
	return nil
}

// CanonicalMAC spells any cell that fits MAC in lower case with colons, and leaves other text as it is.
func CanonicalMAC(cell string) string { return cmp.Or(parseMAC(cell).String(), cell) }

// Number is the form of a whole number from 1 to most.
func Number(most int) Form {
	return Form{Title: "a number from 1 to " + strconv.Itoa(most), Fits: func(cell string) bool {
		n, err := strconv.Atoi(Whole(cell))
		return err == nil && n >= 1 && n <= most
	}}
}

// Whole drops the .0 that some programs give the numbers in a column with gaps.
func Whole(cell string) string { return strings.TrimSuffix(cell, ".0") }

// ColumnName spells a header's cell in lower case, with _ between its words.
func ColumnName(cell string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(cell), isGap), "_")
}
