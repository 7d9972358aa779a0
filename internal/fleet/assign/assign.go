// Package assign finds the addresses of a network that may be handed out.
//
//	free := assign.InUse(values).Free(values.Networks["nodes"])
//
// It takes values that have passed vet. Its cost grows with the addresses in use,
// and not with the size of a network.
package assign

import (
	"iter"
	"math/big"
	"net/netip"
	"slices"
	"strings"

	"go4.org/netipx"

	"wrought.dev/wrought/schemas"
)

// Free is a set of addresses, as ranges in ascending order.
type Free []netipx.IPRange

// Free returns the addresses of a network that are within its bounds, and neither
// reserved nor in use.
func (u Used) Free(network schemas.Network) Free {
	span := netipx.RangeOfPrefix(parsePrefix(string(network.CIDR)))
	var free netipx.IPSetBuilder
	free.AddRange(span)
	if rules := network.Assign; rules != nil {
		if from := parseAddress(string(rules.From)); from.IsValid() {
			free.RemoveRange(netipx.IPRangeFrom(span.From(), from.Prev()))
		}
		if to := parseAddress(string(rules.To)); to.IsValid() {
			free.RemoveRange(netipx.IPRangeFrom(to.Next(), span.To()))
		}
		for _, reserved := range rules.Reserved {
			free.RemoveRange(parseRange(reserved))
		}
	}
	first, _ := slices.BinarySearchFunc(u, span.From(), netip.Addr.Compare)
	for _, address := range u[first:] {
		if !span.Contains(address) {
			break
		}
		free.Remove(address)
	}
	// Its only errors are for empty ranges, such as the one below a network's first address.
	set, _ := free.IPSet()
	return set.Ranges()
}

// All yields the addresses in ascending order.
func (f Free) All() iter.Seq[netip.Addr] {
	return func(yield func(netip.Addr) bool) {
		for _, span := range f {
			for address := span.From(); span.Contains(address); address = address.Next() {
				if !yield(address) {
					return
				}
			}
		}
	}
}

// Count is the number of addresses, which for IPv6 may not fit in 64 bits.
func (f Free) Count() *big.Int {
	count := big.NewInt(int64(len(f)))
	for _, span := range f {
		count.Add(count, new(big.Int).SetBytes(span.To().AsSlice()))
		count.Sub(count, new(big.Int).SetBytes(span.From().AsSlice()))
	}
	return count
}

func parseAddress(text string) netip.Addr {
	address, _ := netip.ParseAddr(strings.Trim(text, " []"))
	return address.Unmap()
}

func parsePrefix(text string) netip.Prefix {
	prefix, _ := netip.ParsePrefix(text)
	return prefix
}

func parseRange(text schemas.AddressRange) netipx.IPRange {
	if prefix := parsePrefix(string(text)); prefix.IsValid() {
		return netipx.RangeOfPrefix(prefix)
	}
	ends := strings.Split(string(text), "-")
	return netipx.IPRangeFrom(parseAddress(ends[0]), parseAddress(ends[len(ends)-1]))
}
