package formats

import "fmt"

const (
	octet = `(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
	ipv4  = `(` + octet + `\.){3}` + octet
	group = hex + `{1,4}`

	// The ipv4 and cidr formats still use Go 1.16's parser, which allows leading zeros.
	sloppyIPv4  = `(0*` + octet + `\.){3}0*` + octet
	sloppyGroup = `0*` + group
)

// ipv6 matches the addresses that end in a dotted quad, and with plain also those that do not.
func ipv6(group, quad string, plain bool) string {
	upTo := func(groups int) string {
		if groups == 0 {
			return ""
		}
		return fmt.Sprintf(`((%s:){0,%d}%s)?`, group, groups-1, group)
	}
	// Each head is followed by the last 32 bits.
	heads := []string{`(` + group + `:){6}`}
	for before := range 6 {
		heads = append(heads, fmt.Sprintf(`%s::(%s:){%d}`, upTo(before), group, 5-before))
	}
	if !plain {
		return either(heads...) + quad
	}
	return either(either(heads...)+either(quad, group+`:`+group), upTo(6)+`::`+group, upTo(7)+`::`)
}

// mac matches addresses of 6, 8 or 20 bytes.
func mac() string {
	joined := func(bytes int, separator string) string {
		part := fmt.Sprintf(`%s{%d}`, hex, 2*bytes)
		more := func(total int) string { return fmt.Sprintf(`(%s%s){%d}`, separator, part, total/bytes-1) }
		return part + either(more(6), more(8), more(20))
	}
	return either(joined(1, `:`), joined(1, `-`), joined(2, `\.`), joined(1, ``))
}

// uri follows net/url.ParseRequestURI, which takes an absolute URL or an absolute path.
func uri() string {
	const (
		scheme   = `[a-zA-Z][-+.a-zA-Z0-9]*:`
		escape   = `%` + hex + `{2}`
		segment  = `([^\x00-\x1f\x7f?%/]|` + escape + `)`
		path     = `/(/|` + segment + `)*`
		opaque   = `[^\x00-\x1f\x7f?/][^\x00-\x1f\x7f?]*`
		query    = `(\?[^\x00-\x1f\x7f]*)?`
		user     = `(([-\w.:~!$&'()*+,;=@]|` + escape + `)*@)?`
		hostChar = `[-\w.~!$&'()*+,;=<>"\]]|[^\x00-\x7f]`
		name     = `(` + hostChar + `|%25|%[89a-fA-F]` + hex + `)`
		zone     = `(%25(` + hostChar + `|:|` + escape + `)+)?`
		port     = `(:\d*)?`
	)
	literal := `\[` + ipv6(group, ipv4, true) + zone + `\]`
	withHost := either(
		scheme+`//`+user+either(literal, name+`*`)+port,
		schemeOtherThanHTTP()+`://`+user+`(`+name+`|:)*:\d*`, // for lists of hosts, as databases have them
	)
	withoutHost := scheme + either(`/(`+segment+`(/|`+segment+`)*)?`, opaque) + `?`
	return `\*|` + either(path, withHost+`(`+path+`)?`, withoutHost) + query
}

func schemeOtherThanHTTP() string {
	const https, more = "https", `[-+.a-zA-Z0-9]`
	schemes := []string{`[a-gi-zA-GI-Z]` + more + `*`, anyCase("h") + anyCase("t") + `{0,2}`, anyCase(https) + more + `+`}
	for i := 1; i < len(https); i++ {
		next := https[i]
		other := fmt.Sprintf(`[-+.0-9a-%c%c-zA-%c%c-Z]`, next-1, next+1, next-1-'a'+'A', next+1-'a'+'A')
		schemes = append(schemes, anyCase(https[:i])+other+more+`*`)
	}
	return either(schemes...)
}

// email follows net/mail.ParseAddress, which takes a display name, comments and a group of one.
func email() string {
	const (
		blank   = `[ \t]*`
		atext   = `[^\x00-\x20\x7f()<>\[\]:;@\\,".]`
		dotAtom = atext + `+(\.` + atext + `+)*`
		qchar   = `([^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])`
		ctext   = `[^()\\]|\\[\s\S]`
		// A pattern cannot count parentheses, so it takes anything within the third pair.
		nested = `\((` + ctext + `|\([\s\S]*\))*\)`
		gap    = blank + `(\((` + ctext + `|` + nested + `)*\)` + blank + `)*`
		phrase = `((` + atext + `|\.|"` + qchar + `*")` + gap + `)+`
	)
	domain := either(dotAtom, `\[`+either(ipv4, ipv6(group, ipv4, true))+`\]`)
	address := blank + either(dotAtom, `"`+qchar+`+"`) + `@` + blank + domain
	mailbox := either(address, blank+`(`+phrase+`)?<`+address+`>`) + gap
	return either(mailbox, blank+phrase+`:`+mailbox+`;`+gap)
}
