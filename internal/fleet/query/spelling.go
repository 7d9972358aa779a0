package query

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// canonical is the same for all spellings of a MAC, an address or a WWN, and for
// other text in either case.
func canonical(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	if address, ok := parseAddress(text); ok {
		return address.String()
	}
	if mac, ok := parseMAC(text); ok {
		return mac
	}
	if match := prefixedWWN.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return strings.TrimSuffix(hostOf(text), ".")
}

var prefixedWWN = regexp.MustCompile(`^(?:0x|naa\.|eui\.)([0-9a-f]{16,})$`)

// loose is canonical without punctuation, which people add to a serial or leave
// out. An address keeps it: 10.0.1.11 is not 10.0.11.1.
func loose(text string) string {
	text = canonical(text)
	if _, ok := parseAddress(text); ok {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

func hostOf(text string) string {
	if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
		if parsed, err := url.Parse(text); err == nil {
			return parsed.Hostname()
		}
	}
	return text
}

// parseAddress also takes an address with a prefix length, a port or brackets, or in a URL.
func parseAddress(text string) (netip.Addr, bool) {
	// Most texts are none, and each failure below allocates.
	if !strings.ContainsAny(text, ".:") {
		return netip.Addr{}, false
	}
	text = hostOf(strings.TrimSpace(text))
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.Addr().Unmap(), true
	}
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	if err != nil {
		endpoint, _ := netip.ParseAddrPort(text)
		address = endpoint.Addr()
	}
	return address.Unmap().WithZone(""), address.IsValid()
}

// macOctets takes what arp prints on BSD, without leading zeros, and the 01 that
// PXELINUX and DHCP put in front for Ethernet.
var macOctets = regexp.MustCompile(`^(?:0?1[-:])?((?:[0-9a-f]{1,2}[-:. ]){5}[0-9a-f]{1,2})$`)

// parseMAC returns a MAC's twelve digits, however they are grouped.
func parseMAC(text string) (string, bool) {
	groups := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-:. ", r) })
	}
	if digits := strings.Join(groups(text), ""); len(digits) == 12 && strings.Trim(digits, "0123456789abcdef") == "" {
		return digits, true
	}
	match := macOctets.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	digits := ""
	for _, octet := range groups(match[1]) {
		digits += fmt.Sprintf("%02s", octet)
	}
	return digits, true
}
