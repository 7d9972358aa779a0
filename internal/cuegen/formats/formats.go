// Package formats says, as regular expressions, which strings the API server
// accepts for each format.
//
// The server's boundaries are not the standards': it takes 010.0.0.1 as an IPv4
// address and "1 day" as a duration. So neither CUE's builtins nor JSON Schema's
// format keyword will do. Every pattern here means the same in RE2 and ECMAScript.
package formats

import (
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// Format is a string format that the server checks.
type Format struct {
	// Name is the usual spelling.
	Name string
	// Patterns must all match.
	Patterns []string
	// Arithmetic is set when the server also checks something that no pattern can: a checksum or a size in bytes.
	Arithmetic bool
}

// Lookup finds a format as the server does, ignoring dashes. It returns false
// for the formats that put no limit on a string.
func Lookup(name string) (Format, bool) {
	for _, format := range All {
		if strings.ReplaceAll(format.Name, "-", "") == strings.ReplaceAll(name, "-", "") {
			return format, true
		}
	}
	return Format{}, false
}

// All lists the formats.
var All = []Format{
	exact("bsonobjectid", hex+`{24}`),
	exact("byte", `(`+base64+`{4})*(`+base64+`{2}==|`+base64+`{3}=|`+base64+`{4})`),
	exact("cidr", sloppyIPv4+`/0*(3[0-2]|[12]?\d)|`+ipv6(sloppyGroup, sloppyIPv4, true)+`/0*(12[0-8]|1[01]\d|[1-9]?\d)`),
	{Name: "creditcard", Patterns: []string{`^\D*(\d\D*){13,16}$`}, Arithmetic: true},
	exact("date", date),
	exact("date-time", date+`[tT]([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^tT\n]\d+)?([zZ]|[-+]\d\d:\d\d)([tT][\s\S]*)?`),
	{Name: "duration", Patterns: []string{duration()}},
	exact("email", email()),
	exact("hexcolor", `#?(`+hex+`{3}|`+hex+`{6})`),
	{Name: "hostname", Patterns: []string{strfmt.HostnamePattern, `^[^.]{0,63}(\.[^.]{0,63})*$`, `^.{0,255}$`}, Arithmetic: true},
	exact("ipv4", sloppyIPv4+`|`+ipv6(sloppyGroup, sloppyIPv4, false)),
	exact("ipv6", ipv6(group, ipv4, true)),
	{Name: "isbn", Patterns: []string{whole(isbn10 + `|` + isbn13)}, Arithmetic: true},
	{Name: "isbn10", Patterns: []string{whole(isbn10)}, Arithmetic: true},
	{Name: "isbn13", Patterns: []string{whole(isbn13)}, Arithmetic: true},
	{Name: "k8s-long-name", Patterns: []string{whole(dnsLabel + `(\.` + dnsLabel + `)*`), `^.{0,253}$`}},
	exact("k8s-short-name", `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`),
	exact("mac", mac()),
	exact("rgbcolor", `rgb\(`+channel+`,`+channel+`,`+channel+`\)`),
	exact("ssn", `\d{3}[- ]\d{2}[- ]\d{4}`),
	exact("uri", uri()),
	exact("uuid", uuid(hex, hex)),
	exact("uuid3", uuid(`3`, hex)),
	exact("uuid4", uuid(`4`, `[89abAB]`)),
	exact("uuid5", uuid(`5`, `[89abAB]`)),
}

const (
	hex      = `[0-9a-fA-F]`
	base64   = `[A-Za-z0-9+/]`
	space    = `[\t\n\f\r ]`
	dnsLabel = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	channel  = space + `*` + octet + space + `*`

	isbnGap = `[-\t\n\f\r ]*`
	isbn10  = isbnGap + `(\d` + isbnGap + `){9}[\dX]` + isbnGap
	isbn13  = isbnGap + `(\d` + isbnGap + `){13}`
)

func exact(name, pattern string) Format {
	return Format{Name: name, Patterns: []string{whole(pattern)}}
}

func whole(pattern string) string { return `^(` + pattern + `)$` }

func either(patterns ...string) string { return `(` + strings.Join(patterns, `|`) + `)` }

func uuid(version, variant string) string {
	return hex + `{8}-?` + hex + `{4}-?` + version + hex + `{3}-?` + variant + hex + `{3}-?` + hex + `{12}`
}

func anyCase(word string) string {
	var pattern strings.Builder
	for _, letter := range word {
		if letter < 'a' || letter > 'z' {
			pattern.WriteRune(letter)
			continue
		}
		pattern.WriteString("[" + string(letter) + strings.ToUpper(string(letter)) + "]")
	}
	return pattern.String()
}
