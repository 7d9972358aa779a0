package query

import (
	"context"
	"maps"
	"math/big"
	"net/netip"
	"slices"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/assign"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

// nextFree is how many free addresses a Network names.
const nextFree = 3

// Network is a network of the values, and its use.
type Network struct {
	Name string `json:"name"`
	schemas.Network
	// Used counts the addresses of machines, BMCs, routers and servers.
	Used int `json:"used"`
	// Free counts the addresses that may be handed out, and NextFree are the first of them.
	Free     *big.Int `json:"free"`
	NextFree []string `json:"nextFree"`
}

// Networks returns the networks that a term names or has an address in, by name.
// A selector picks those of its machines. It removes machines from v.
func Networks(ctx context.Context, v *values.Values, q Query) (a Answer[Network], err error) {
	valid, err := v.Validate(ctx)
	if err != nil {
		return a, err
	}
	names, err := q.selectedNetworks(ctx, v, slices.Sorted(maps.Keys(valid.Networks)))
	if err != nil {
		return a, err
	}
	// What is free follows from the addresses as they are written, so no machine is evaluated.
	v.KeepMachines(func(string) bool { return false })
	if err := fleet.Vet(ctx, v); err != nil {
		return a, err
	}

	used := assign.InUse(valid.Values)
	networks := make([]Network, len(names))
	for i, name := range names {
		networks[i] = newNetwork(name, valid.Networks[name], used)
	}
	return answer(q, "network", networks, func(term string) []int {
		address, _ := parseAddress(term)
		return indexesOf(networks, func(n Network) bool { return isAny(term, n.Name) || n.prefix().Contains(address) })
	}), nil
}

func (q Query) selectedNetworks(ctx context.Context, v *values.Values, names []schemas.Name) ([]schemas.Name, error) {
	if q.selector == nil {
		return names, nil
	}
	machines, err := q.selected(ctx, v)
	joined := map[string]bool{}
	for _, m := range machines {
		for _, address := range m.Addresses() {
			joined[address.Network] = true
		}
	}
	return slices.DeleteFunc(names, func(name schemas.Name) bool { return !joined[string(name)] }), err
}

func newNetwork(name schemas.Name, network schemas.Network, used assign.Used) Network {
	free := used.Free(network)
	n := Network{Name: string(name), Network: network, Free: free.Count(), NextFree: []string{}}
	for address := range free.All() {
		if n.NextFree = append(n.NextFree, address.String()); len(n.NextFree) == nextFree {
			break
		}
	}

	// What is in use in a network without hosts is its own and its broadcast address.
	ends := assign.InUse(schemas.Values{Networks: map[schemas.Name]schemas.Network{name: {CIDR: network.CIDR}}})
	prefix := n.prefix()
	first, _ := slices.BinarySearchFunc(used, prefix.Addr(), netip.Addr.Compare)
	for _, address := range used[first:] {
		if !prefix.Contains(address) {
			break
		}
		if !slices.Contains(ends, address) {
			n.Used++
		}
	}
	return n
}

func (n Network) prefix() netip.Prefix {
	prefix, _ := netip.ParsePrefix(string(n.CIDR))
	return prefix
}
