package real

import "testing"

// scenario applies a fleet of its own, and drives it. Its steps run in order,
// and only its checks are subtests, so that any one check can be run alone.
type scenario struct {
	name string
	play func(*fleet)
}

var scenarios = []scenario{
	{"dhcp", playDHCP},
	{"boot-network", playBootNetwork},
	{"script", playScript},
	{"metadata", playMetadata},
	{"workflow", playWorkflow},
	{"failed-workflow", playFailedWorkflow},
	{"agent-report", playAgentReport},
	{"provider", playProvider},
	{"provider-faults", playProviderFaults},
	{"install", playInstall},
	{"bmc", playBMC},
	{"bmc-scheme", playBMCScheme},
	{"discovery", playDiscovery},
	{"duplicate-mac", playDuplicateMAC},
	{"add-discovered", playAddDiscovered},
	{"random", playRandomFleet},
}

func TestReal(t *testing.T) {
	if whyNotIsolated != nil {
		t.Skip(whyNotIsolated)
	}
	lab := startLab(t)
	t.Run("vet", func(t *testing.T) { testSharedBMCAddress(lab.fleet(t, byApply)) })
	t.Run("imitations", func(t *testing.T) { testImitations(lab.fleet(t, byApply)) })
	for _, route := range routes {
		t.Run(route.name, func(t *testing.T) {
			// An empty selector takes a machine from any namespace, so this runs alone.
			t.Run("out-of-service", func(t *testing.T) { playOutOfService(lab.fleet(t, route)) })
			// This fault takes a minute to show, which passes during the other scenarios.
			unreported := applyWithoutSecret(lab.fleet(t, route))
			for _, s := range scenarios {
				t.Run(s.name, func(t *testing.T) { s.play(lab.fleet(t, route)) })
			}
			unreported.check("missing-secret", checkMissingSecret)
		})
	}
}
