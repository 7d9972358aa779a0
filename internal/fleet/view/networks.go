package view

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/cli/table"
	"wrought.dev/wrought/internal/fleet/query"
	"wrought.dev/wrought/schemas"
)

type network = query.Network

// Networks prints networks.
var Networks = View[network]{text: networkColumns, csv: networkColumns, object: asObject[network]}

var networkColumns = table.Table[network]{
	column("name", func(n network) string { return n.Name }),
	column("cidr", func(n network) schemas.CIDR { return n.CIDR }),
	column("vlan", func(n network) string { return unlessZero(n.VLAN) }),
	column("gateway", func(n network) schemas.IP { return n.Gateway }),
	column("used", func(n network) string { return strconv.Itoa(n.Used) }),
	column("free", func(n network) string {
		// Only IPv6 has so many, and nobody reads their twenty digits.
		if n.Free.BitLen() > 32 {
			return fmt.Sprintf("%.1e", new(big.Float).SetInt(n.Free))
		}
		return n.Free.String()
	}),
	column("next free", func(n network) string { return strings.Join(n.NextFree, " ") }),
}
