package assign

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
)

func TestFree(t *testing.T) {
	for name, c := range map[string]struct{ values, first, count string }{
		"the ends":       {`networks: {a: {cidr: 10.0.0.0/30}}`, "10.0.0.1 10.0.0.2", "2"},
		"point to point": {`networks: {a: {cidr: 10.0.0.0/31}}`, "10.0.0.0 10.0.0.1", "2"},
		"the very last":  {`networks: {a: {cidr: 255.255.255.255/32, assign: {to: 255.255.255.255}}}`, "255.255.255.255", "1"},
		"a /8":           {`networks: {a: {cidr: 10.0.0.0/8, gateway: 10.0.0.1}}`, "10.0.0.2 10.0.0.3 10.0.0.4", "16777213"},
		"a /48":          {`networks: {a: {cidr: "2001:db8::/48", gateway: "2001:DB8:0::2"}}`, "2001:db8::1 2001:db8::3 2001:db8::4", "1208925819614629174706174"},
		"bounds":         {`networks: {a: {cidr: 10.0.0.0/16, assign: {from: 10.0.0.255, to: 10.0.1.0}}}`, "10.0.0.255 10.0.1.0", "2"},
		"bounds at the ends": {
			`networks: {a: {cidr: 10.0.0.0/30, assign: {from: 10.0.0.0, to: 10.0.0.3}}}`, "10.0.0.1 10.0.0.2", "2",
		},
		"reservations": {
			`networks: {a: {cidr: 10.0.0.0/24, assign: {reserved: [10.0.0.0/28, 10.0.0.17, 10.0.0.19 - 10.0.0.253]}}}`, "10.0.0.16 10.0.0.18 10.0.0.254", "3",
		},
		"servers of any network": {
			`networks: {a: {cidr: 10.0.0.0/29, routes: [{to: 0.0.0.0/0, via: 10.0.0.1}]}, b: {cidr: 10.1.0.0/24, nameservers: [10.0.0.2], ntp: [10.0.0.4]}}`,
			"10.0.0.3 10.0.0.5 10.0.0.6", "3",
		},
		"a full network": {`
install: {image: "http://10.0.0.1:8080/os.raw"}
networks: {a: {cidr: 10.0.0.0/29}}
models: {chassis: {bmc: {address: "https://10.0.0.2"}}}
pools: {p: {instance: {netboot: {ipxe: {url: "http://10.0.0.3/auto.ipxe"}}}}}
machines:
  m:
    attributes: {bmc: {address: 10.0.0.4}}
    instance:
      interfaces: {eth0: {addresses: {a: "::ffff:10.0.0.5"}}}
      tinkerbell: {hardware: {metadata: {instance: {ips: [{address: 10.0.0.6}]}}}}`, "", "0"},
	} {
		t.Run(name, func(t *testing.T) {
			var values schemas.Values
			if err := yaml.UnmarshalStrict([]byte(c.values), &values); err != nil {
				t.Fatal(err)
			}
			free := InUse(values).Free(values.Networks["a"])
			var first []string
			for address := range free.All() {
				if first = append(first, address.String()); len(first) == 3 {
					break
				}
			}
			if got := strings.Join(first, " "); got != c.first || free.Count().String() != c.count {
				t.Errorf("got %s of %s, want %s of %s", got, free.Count(), c.first, c.count)
			}
		})
	}
}
